#include "ui/sidebar/CostPanel.h"

#include "ui/controls/Label.h"
#include "ui/controls/TwoLineList.h"

#include <QFormLayout>
#include <QSpinBox>

namespace jobsmith {

CostPanel::CostPanel(FieldBinder &binder)
    : Panel(binder, tr("The target's environments. Click one to use it."))
    , m_hours(new QDoubleSpinBox)
    , m_runs(new QSpinBox)
    , m_estimate(Label::paragraph({}, Tone::Text))
    , m_list(new TwoLineList(tr("Environments")))
{
    m_hours->setRange(0.1, 10'000);
    m_hours->setDecimals(1);
    m_hours->setValue(1);
    m_runs->setRange(1, 100'000);
    m_hours->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_runs->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_estimate->setAccessibleName(tr("Estimate"));
    m_list->setFrameShape(QFrame::NoFrame);
    auto *amounts = new QWidget;
    auto *form = new QFormLayout(amounts);
    form->setContentsMargins({});
    form->addRow(tr("Hours a run"), m_hours);
    form->addRow(tr("Runs of a sweep"), m_runs);
    add(amounts);
    add(m_estimate);
    add(m_list, 1);

    for (const auto signal : {&TwoLineList::rowClicked, &TwoLineList::rowEntered})
        connect(m_list, signal, this, [&binder](const QString &name) {
            binder.applyStep(SetField{binder.refOf(Field::RentedMachine), name});
        });
    connect(m_hours, &QDoubleSpinBox::valueChanged, this, &CostPanel::follow);
    connect(m_runs, &QSpinBox::valueChanged, this, &CostPanel::follow);
    connect(&context(), &EditorContext::targetChanged, this, &CostPanel::followTarget);
    whenTextChanges([this] { follow(); });
    followTarget();
}

void CostPanel::followTarget()
{
    disconnect(std::exchange(m_capacityLink, connect(&context().target(), &Target::capacityChanged,
                                                     this, &CostPanel::follow)));
    follow();
}

void CostPanel::follow()
{
    const QList<MachineType> types =
        context().target().capacity().machineTypes.value_or(QList<MachineType>());
    QList<TwoLineList::Row> rows;
    for (const MachineType &type : types) {
        if (type.isEnabled)
            rows.append({.title = type.name,
                         .detail = type.describe(),
                         .toolTip = type.title + ": "_L1 + type.description});
    }
    m_list->showRows(rows, tr("Choose a Valohai target to see its environments."));

    const MachineType *chosen = MachineType::find(types, context().job().machineType);
    m_estimate->setVisible(chosen && chosen->dollarsAnHour);
    if (chosen)
        m_estimate->setText(
            (m_runs->value() == 1
                 ? tr("About %1 on %2.")
                 : tr("About %1 on %2, at %3 a run.")
                       .replace("%3"_L1, priceText(chosen->cost(m_hours->value(), 1))))
                .arg(priceText(chosen->cost(m_hours->value(), m_runs->value())), chosen->name));
}

} // namespace jobsmith
