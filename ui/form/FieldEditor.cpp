#include "ui/form/FieldEditor.h"

#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QKeyEvent>

namespace jobsmith {

FieldEditor::FieldEditor(const FieldSpec &spec)
    : m_spec(spec)
    , m_input(FieldInput::make(spec))
    , m_row(new QHBoxLayout)
    , m_remark(Label::paragraph())
{
    QWidget &control = m_input->control();
    setFocusProxy(&control);
    control.setAccessibleName(spec.label);
    control.installEventFilter(this);
    if (spec.type != FieldSpec::Type::Script)
        control.setToolTip(asToolTip(spec.help));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    if (spec.type != FieldSpec::Type::Flag && !isEntry(spec.field)) {
        m_label = new Label(spec.label, Tone::Muted);
        m_label->setToolTip(asToolTip(spec.help));
        layout->addWidget(m_label);
    }

    layout->addLayout(
        m_row,
        spec.type == FieldSpec::Type::Script && spec.section == FieldSpec::Section::Main ? 1 : 0);
    m_row->addWidget(&m_input->widget(), 1);
    layout->addWidget(m_remark);
    layout->addStretch();
    showState();
}

void FieldEditor::addButton(QWidget *button)
{
    m_row->addWidget(button);
}

void FieldEditor::showProblem(Severity severity, const QString &message)
{
    if (std::exchange(m_severity, severity) == severity && m_problem == message)
        return;
    m_problem = message;
    showState();
}

void FieldEditor::clearProblem()
{
    if (std::exchange(m_severity, std::nullopt))
        showState();
}

void FieldEditor::setNote(const QString &note)
{
    if (std::exchange(m_note, note) != note)
        showState();
}

void FieldEditor::setHighlighted(bool isHighlighted)
{
    if (std::exchange(m_isHighlighted, isHighlighted) != isHighlighted)
        showState();
}

void FieldEditor::showState()
{
    const Tone calm = m_isHighlighted ? Tone::Accent : Tone::Border;
    m_input->setOutline(m_severity ? toneOf(*m_severity) : calm);
    if (m_label)
        m_label->setTone(m_isHighlighted ? Tone::Accent : Tone::Muted);
    m_remark->setTone(m_severity ? toneOf(*m_severity) : Tone::Muted);
    const QString calmText = m_note.isEmpty() ? m_spec.help : m_note;
    m_remark->setText(m_severity ? m_problem : calmText);
    // The rest have their help as a tool tip.
    m_remark->setHidden(!m_severity && m_note.isEmpty() && m_spec.type != FieldSpec::Type::Script);
    m_input->control().setAccessibleDescription(m_remark->text());
}

bool FieldEditor::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::FocusIn)
        emit entered();
    else if (event->type() == QEvent::FocusOut)
        emit left();
    else if ((event->type() == QEvent::Hide || event->type() == QEvent::Show)
             && !event->spontaneous())
        emit visibilityChanged();
    else if (event->type() == QEvent::KeyPress
             && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape)
        emit abandoned();
    return false;
}

} // namespace jobsmith
