#include "ui/sidebar/VariablesPanel.h"

#include "core/Search.h"
#include "formats/Runtime.h"
#include "ui/controls/LineEdit.h"
#include "ui/controls/TwoLineList.h"

namespace jobsmith {

VariablesPanel::VariablesPanel(FieldBinder &binder)
    : Panel(binder, tr("What this role's tasks will get. Click one to insert it."))
    , m_search(searchField(tr("Search variables")))
    , m_list(new TwoLineList(tr("Task variables")))
{
    m_list->setFrameShape(QFrame::NoFrame);
    add(m_search);
    add(m_list, 1);
    for (const auto signal : {&TwoLineList::rowClicked, &TwoLineList::rowEntered})
        connect(m_list, signal, this,
                [this](const QString &name) { emit insertionWanted(u'$' + name); });
    connect(m_search, &QLineEdit::textChanged, this, &VariablesPanel::follow);
    connect(&context(), &EditorContext::targetChanged, this, &VariablesPanel::follow);
    whenTextChanges([this] { follow(); });
}

void VariablesPanel::showEvent(QShowEvent * /*event*/)
{
    follow();
}

void VariablesPanel::follow()
{
    if (!isVisible())
        return;
    const JobFile &file = binder().file();
    const Job job = context().job();
    QList<TwoLineList::Row> rows;
    if (!job.roles.isEmpty()) {
        for (const Variable &variable :
             file.runtime().variables(job, binder().role(), context().target().user())) {
            const bool hasValue = !variable.value.value_or(QString()).isEmpty();
            if (holdsAllWords({variable.name, variable.meaning}, m_search->text()))
                rows.append({.title = variable.name,
                             .detail = hasValue ? "= "_L1 + *variable.value : variable.meaning,
                             .toolTip = variable.name + ": "_L1 + variable.meaning});
        }
    }
    m_list->showRows(rows, tr("No variable matches."));
}

} // namespace jobsmith
