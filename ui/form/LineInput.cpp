#include "ui/form/LineInput.h"

#include "core/Text.h"
#include "ui/controls/FlatStyle.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"

#include <QAction>
#include <QKeyEvent>
#include <QMenu>

namespace jobsmith {

LineInput::LineInput(const FieldSpec &spec)
    : FieldInput(lineEdit(spec.label, spec.placeholder))
    , m_line(static_cast<QLineEdit *>(&widget()))
    , m_isNumber(spec.type == FieldSpec::Type::Integer)
{
    m_line->setMaxLength(
        std::numeric_limits<int>::max()); // Or an edit would cut a long value short.
    if (spec.type == FieldSpec::Type::Password)
        m_line->setEchoMode(QLineEdit::Password);
    m_line->installEventFilter(this);
    connect(m_line, &QLineEdit::textEdited, this, &FieldInput::edited);
}

QString LineInput::text() const
{
    return m_line->text();
}

void LineInput::showText(const QString &text)
{
    if (m_line->text() == text)
        return;
    if (!m_line->hasFocus())
        return resetText(text);
    const int caret = m_line->cursorPosition();
    const int anchor = m_line->hasSelectedText()
                           ? m_line->selectionStart() + m_line->selectionEnd() - caret
                           : caret;
    m_line->setText(text);
    m_line->setCursorPosition(std::min(anchor, int(text.size())));
    m_line->cursorForward(true, caret - m_line->cursorPosition());
}

void LineInput::resetText(const QString &text)
{
    m_line->setText(text);
    m_line->setCursorPosition(0);
}

void LineInput::setChoices(const QList<Choice> &choices)
{
    m_choices = choices;
    if (!m_showChoices && !choices.isEmpty()) {
        m_showChoices = m_line->addAction(icon("down"_L1), QLineEdit::TrailingPosition);
        m_showChoices->setText(tr("Choose"));
        connect(m_showChoices, &QAction::triggered, this, &LineInput::showChoices);
    }
    if (m_showChoices)
        m_showChoices->setVisible(!choices.isEmpty());
}

void LineInput::setOutline(Tone tone)
{
    FlatStyle::setOutline(m_line, tone);
}

void LineInput::showChoices()
{
    auto *menu = new QMenu(m_line);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setMinimumWidth(m_line->width());
    for (const Choice &choice : std::as_const(m_choices)) {
        QAction *action =
            menu->addAction(asCaption(choice.meaning.isEmpty() ? choice.value : choice.meaning),
                            this, [this, value = choice.value] {
                                resetText(value);
                                emit edited();
                                emit finished();
                            });
        if (!menu->activeAction() || choice.value == text())
            menu->setActiveAction(action);
    }
    menu->popup(m_line->mapToGlobal(m_line->rect().bottomLeft()));
}

bool LineInput::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    // Undo belongs to the document, not to the line.
    if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
        return true;
    if (event->type() != QEvent::KeyPress)
        return false;
    if (key->key() == Qt::Key_Down && !m_choices.isEmpty()) {
        showChoices();
        return true;
    }
    if (!m_isNumber || (key->key() != Qt::Key_Up && key->key() != Qt::Key_Down))
        return false;
    const qint64 stepped = m_line->text().toLongLong() + (key->key() == Qt::Key_Up ? 1 : -1);
    m_line->setText(QString::number(std::max<qint64>(stepped, 0)));
    emit edited();
    return true;
}

} // namespace jobsmith
