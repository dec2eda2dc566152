#include "ui/form/RoleTabs.h"

#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

namespace jobsmith {

RoleTabs::RoleTabs()
{
    setAccessibleName(tr("Task roles"));

    setElideMode(Qt::ElideNone);
}

QList<RoleTabs::Tab> RoleTabs::tabsFor(const JobFile &file, qsizetype jobIndex)
{
    QList<Tab> tabs;
    const Job job = file.jobs().value(jobIndex);
    for (const Role &role : job.roles)
        tabs.append({role.name});
    for (const Diagnostic &diagnostic : file.diagnostics()) {
        if (!diagnostic.field || !belongsToRole(diagnostic.field->field)
            || diagnostic.field->job != jobIndex || diagnostic.field->role >= tabs.size())
            continue;
        if (Tab &tab = tabs[diagnostic.field->role]; tab.worst != Severity::Error)
            tab.worst = diagnostic.severity;
    }
    return tabs;
}

void RoleTabs::showRoles(const JobFile &file, qsizetype jobIndex)
{
    const QList<Tab> tabs = tabsFor(file, jobIndex);
    const QSignalBlocker blocker(this);
    const QString current = m_tabs.value(currentIndex()).name;
    while (count() > tabs.size())
        removeTab(count() - 1);
    for (int i = 0; i < tabs.size(); ++i) {
        if (i == count())
            addTab({});
        else if (tabs[i] == m_tabs[i])
            continue;
        setTabText(i, asCaption(tabs[i].name.left(64)));
        setTabIcon(i, tabs[i].worst ? signOf(toneOf(*tabs[i].worst)) : QIcon());
    }
    m_tabs = tabs;
    if (const auto found = std::ranges::find(tabs, current, &Tab::name); found != tabs.end())
        setCurrentIndex(int(found - tabs.begin()));
}

} // namespace jobsmith
