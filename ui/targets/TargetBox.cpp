#include "ui/targets/TargetBox.h"

#include "ui/controls/Icons.h"

namespace jobsmith {

TargetBox::TargetBox(Workspace &workspace, Preferences &preferences)
    : m_workspace(workspace)
    , m_target(workspace.target(preferences.target()).value_or(&workspace.defaultTarget()))
{
    setAccessibleName(tr("Target"));
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(16 * fontMetrics().height());
    connect(&workspace, &Workspace::changed, this, &TargetBox::fill);
    connect(this, &QComboBox::activated, this, [this, &preferences] {
        choose(currentData().toString());
        preferences.setTarget(m_target->id());
    });
    fill();
}

void TargetBox::fill()
{
    clear();
    for (const Target *offered : m_workspace.targets())
        addItem(iconOf(*offered), offered->displayName(), offered->id());
    choose(m_target->id());
}

void TargetBox::choose(const QString &id)
{
    Target *chosen = m_workspace.target(id).value_or(&m_workspace.defaultTarget());
    setCurrentIndex(findData(chosen->id()));
    if (std::exchange(m_target, chosen) != chosen)
        emit targetChanged();
}

QIcon iconOf(const Target &target, Tone tone)
{
    return icon(target.iconName(), tone);
}

} // namespace jobsmith
