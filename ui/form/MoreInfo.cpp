#include "ui/form/MoreInfo.h"

#include "ui/controls/FocusOrder.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/form/EntryTable.h"
#include "ui/form/FieldGrid.h"

#include <QBoxLayout>
#include <QToolButton>

namespace jobsmith {

MoreInfo::MoreInfo(FieldBinder &binder, Of subject)
    : m_binder(binder)
    , m_isOfRole(subject == Of::Role)
    , m_toggle(textButton(tr("More info"), "down"_L1))
{
    m_toggle->setAccessibleName(m_isOfRole ? tr("More info on the role")
                                           : tr("More info on the job"));
    hide();
    connect(m_toggle, &QToolButton::clicked, this, [this] { setOpen(isHidden()); });
    connect(&binder, &FieldBinder::aboutToFollow, this, &MoreInfo::follow);
}

void MoreInfo::setOpen(bool isOpen)
{
    if (isOpen && !layout())
        makeFields();
    setVisible(isOpen);
    m_toggle->setIcon(m_worst && !isOpen ? signOf(toneOf(*m_worst))
                                         : icon(isOpen ? "up"_L1 : "down"_L1, Tone::Accent));
}

void MoreInfo::follow()
{
    const std::optional<Severity> worst =
        m_binder.worstIn(FieldSpec::Section::MoreInfo, m_isOfRole);
    if (std::exchange(m_worst, worst) != worst)
        setOpen(worst || !isHidden());
}

void MoreInfo::makeFields()
{
    using enum Field;
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (m_isOfRole) {
        layout->addWidget(makeGrid({FailureThreshold, SuccessThreshold}, 2));
        layout->addWidget(makeCompletionNote());
        layout->addWidget(makeGrid({TaskRetries, ShmMB}, 2));
        layout->addWidget(makeGrid({InfiniBand}, 1));
        layout->addWidget(makePorts());
        layout->addWidget(makeGrid({Data}, 1));
        layout->addWidget(makeGrid({Script, Output, Prerequisites}, 3));
        layout->addWidget(makeGrid({PreCommands, PostCommands}, 2));
    } else {
        layout->addWidget(makeGrid({Retries, Priority, Deployment}, 3));
        layout->addWidget(makeGrid({Gang, Description}, 1));
    }
    putInFocusOrderAfter(*this, *m_toggle);
}

QWidget *MoreInfo::makeGrid(const QList<Field> &fields, int mostColumns)
{
    const QList<FieldEditor *> editors = m_binder.makeEditors(fields);
    return new FieldGrid({editors.begin(), editors.end()}, mostColumns);
}

QWidget *MoreInfo::makePorts()
{
    if (!m_binder.specOf(Field::Port))
        return new QWidget;
    auto *ports = new EntryTable(
        m_binder, Field::Port, {tr("Port label"), tr("Count"), tr("Add port"), u"port"_s, u"1"_s});
    ports->setMaximumWidth(26 * fontMetrics().height());
    return ports;
}

QWidget *MoreInfo::makeCompletionNote()
{
    Label *note = Label::paragraph();
    note->setAccessibleName(tr("When the job ends"));
    const auto describe = [this, note] {
        note->setText(
            m_binder.file().jobs().value(0).roles.value(m_binder.role()).describeCompletion());
    };
    connect(&m_binder, &FieldBinder::aboutToFollow, note, describe);
    describe();
    return note;
}

} // namespace jobsmith
