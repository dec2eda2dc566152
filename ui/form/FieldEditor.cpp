#include "ui/form/FieldEditor.h"

#include "ui/controls/Card.h"
#include "ui/controls/CodeEditor.h"
#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

namespace jobsmith {

FieldEditor::FieldEditor(const FieldSpec &spec)
    : m_spec(spec)
    , m_remark(Label::paragraph())
{
    const bool isLines = spec.type == FieldSpec::Type::Lines;
    QWidget *input = isLines ? makeCodeEditor() : makeLineEdit();
    setFocusProxy(input);
    auto *label = new Label(spec.label, Tone::Muted);
    label->setBuddy(isLines ? m_code : input);
    label->setToolTip(asToolTip(spec.help));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    layout->addWidget(label);
    layout->addWidget(input, isLines ? 1 : 0);
    layout->addWidget(m_remark);
    layout->addStretch();
    clearProblem();
}

QWidget *FieldEditor::makeLineEdit()
{
    m_line = new QLineEdit;
    m_line->setAccessibleName(m_spec.label);
    m_line->setPlaceholderText(m_spec.placeholder);
    m_line->setToolTip(asToolTip(m_spec.help));
    m_line->setTextMargins(spacing - 2, 0, spacing - 2, 0);
    m_line->setAcceptDrops(false);
    m_line->installEventFilter(this);
    connect(m_line, &QLineEdit::textEdited, this, &FieldEditor::edited);
    return m_line;
}

QWidget *FieldEditor::makeCodeEditor()
{
    m_code = new CodeEditor(CodeEditor::Language::Shell, m_spec.label);
    m_code->setMinimumHeight(7 * fontMetrics().height());
    m_code->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    connect(m_code, &CodeEditor::edited, this, &FieldEditor::edited);
    m_code->installEventFilter(this);
    return m_codeFrame = new Card(m_code);
}

QString FieldEditor::text() const
{
    return m_line ? m_line->text() : QString::fromUtf8(m_code->content());
}

void FieldEditor::showText(const QString &text)
{
    if (m_code)
        return m_code->showContent(text.toUtf8());
    if (m_line->text() == text)
        return;
    const int caret = m_line->cursorPosition();
    const int anchor = m_line->hasSelectedText()
                           ? m_line->selectionStart() + m_line->selectionEnd() - caret
                           : caret;
    m_line->setText(text);
    m_line->setCursorPosition(std::min(anchor, int(text.size())));
    m_line->cursorForward(true, caret - m_line->cursorPosition());
}

void FieldEditor::resetText(const QString &text)
{
    if (m_code)
        return m_code->resetContent(text.toUtf8());
    m_line->setText(text);
    m_line->setCursorPosition(0);
}

void FieldEditor::setChoices(const QStringList &choices)
{
    m_choices = choices;
    if (!m_showChoices) {
        m_showChoices = m_line->addAction(icon("down"_L1), QLineEdit::TrailingPosition);
        m_showChoices->setText(tr("Choose"));
        connect(m_showChoices, &QAction::triggered, this, &FieldEditor::showChoices);
    }
    m_showChoices->setVisible(!choices.isEmpty());
}

void FieldEditor::showChoices()
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setMinimumWidth(m_line->width());
    for (const QString &choice : std::as_const(m_choices)) {
        menu->addAction(asCaption(choice), this, [this, choice] {
            m_line->setText(choice);
            emit edited();
            emit left();
        });
    }
    menu->setActiveAction(menu->actions().value(std::max<qsizetype>(m_choices.indexOf(text()), 0)));
    menu->popup(m_line->mapToGlobal(m_line->rect().bottomLeft()));
}

void FieldEditor::showProblem(Severity severity, const QString &message)
{
    showRemark(message, toneOf(severity), toneOf(severity));
    m_remark->show();
}

void FieldEditor::clearProblem()
{
    showRemark(m_spec.help, Tone::Muted, Tone::Border);
    m_remark->setVisible(m_code != nullptr); // A line has its help as a tool tip.
}

void FieldEditor::showRemark(const QString &remark, Tone tone, Tone outline)
{
    m_remark->setTone(tone);
    m_remark->setText(remark);
    if (m_line)
        FlatStyle::setOutline(m_line, outline);
    else
        m_codeFrame->setOutline(outline);
    if (QWidget *input = m_line ? static_cast<QWidget *>(m_line) : m_code;
        input->accessibleDescription() != remark)
        input->setAccessibleDescription(remark);
}

void FieldEditor::step(int by)
{
    m_line->setText(QString::number(std::max<qint64>(m_line->text().toLongLong() + by, 0)));
    emit edited();
}

bool FieldEditor::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusOut)
        emit left();
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const auto *key = static_cast<QKeyEvent *>(event);
    // Undo belongs to the document, not to the line.
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
        return true;
    if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Down && !m_choices.isEmpty()) {
        showChoices();
        return true;
    }
    const bool isStep = key->key() == Qt::Key_Up || key->key() == Qt::Key_Down;
    if (event->type() == QEvent::KeyPress && isStep && m_spec.type == FieldSpec::Type::Integer) {
        step(key->key() == Qt::Key_Up ? 1 : -1);
        return true;
    }
    return false;
}

} // namespace jobsmith
