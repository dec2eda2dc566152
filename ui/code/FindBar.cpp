#include "ui/code/FindBar.h"

#include "ui/code/CodeEditor.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/controls/LineEdit.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>
#include <QToolButton>

namespace jobsmith {

FindBar::FindBar(CodeEditor &editor)
    : m_editor(editor)
    , m_wanted(lineEdit(tr("Find"), tr("Find")))
    , m_matchCase(toggleButton(u"Aa"_s, tr("Match case")))
    , m_count(new Label({}, Tone::Muted))
    , m_replacement(lineEdit(tr("Replace with"), tr("Replace with")))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    layout->addLayout(makeFindRow());
    layout->addWidget(m_replaceRow = makeReplaceRow());
    hide();

    const auto searchAnew = [this] {
        search();
        goTo(m_editor.selection().begin);
    };
    connect(m_wanted, &QLineEdit::textEdited, this, searchAnew);
    connect(m_matchCase, &QToolButton::clicked, this, searchAnew);
    for (const auto signal : {&CodeEditor::edited, &CodeEditor::contentShown})
        connect(&editor, signal, this, &FindBar::search);
}

bool FindBar::focusNextPrevChild(bool next)
{
    if (!next || !m_wanted->hasFocus() || !m_replacement->isVisible())
        return QWidget::focusNextPrevChild(next);
    m_replacement->setFocus(Qt::TabFocusReason);
    return true;
}

QLayout *FindBar::makeFindRow()
{
    m_count->setAccessibleName(tr("Matches"));
    QToolButton *previous = iconButton("up"_L1, tr("Previous match"));
    QToolButton *next = iconButton("down"_L1, tr("Next match"));
    QToolButton *close = iconButton("close"_L1, tr("Close the search"));
    connect(previous, &QToolButton::clicked, this,
            [this] { goTo(m_editor.selection().begin, true); });
    connect(next, &QToolButton::clicked, this, [this] { goTo(m_editor.selection().end); });
    connect(close, &QToolButton::clicked, this, &QWidget::hide);

    auto *row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(m_wanted, 1);
    row->addSpacing(spacing);
    for (QWidget *widget : QList<QWidget *>{m_count, m_matchCase, previous, next, close})
        row->addWidget(widget);
    return row;
}

QWidget *FindBar::makeReplaceRow()
{
    auto *one = new QPushButton(tr("Replace"));
    auto *all = new QPushButton(tr("Replace all"));
    connect(one, &QPushButton::clicked, this, &FindBar::replaceOne);
    connect(all, &QPushButton::clicked, this, &FindBar::replaceAll);

    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(spacing / 2);
    layout->addWidget(m_replacement, 1);
    layout->addWidget(one);
    layout->addWidget(all);
    return row;
}

void FindBar::open(Purpose purpose)
{
    if (const QString selected = m_editor.selectedText();
        !selected.isEmpty() && !selected.contains(u'\n'))
        m_wanted->setText(selected);
    m_replaceRow->setVisible(purpose == Purpose::Replace);
    show();
    m_wanted->setFocus();
    m_wanted->selectAll();
    search();
}

void FindBar::keyPressEvent(QKeyEvent *event)
{
    const bool isReturn = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
        m_editor.setFocus();
        hide();
    } else if (isReturn && m_replacement->hasFocus()) {
        replaceOne();
    } else if (isReturn && event->modifiers().testFlag(Qt::ShiftModifier)) {
        goTo(m_editor.selection().begin, true);
    } else if (isReturn) {
        goTo(m_editor.selection().end);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void FindBar::hideEvent(QHideEvent * /*event*/)
{
    if (isHidden())
        m_editor.mark(CodeEditor::Mark::Match, {});
}

void FindBar::search()
{
    if (isHidden())
        return;
    m_matches = m_editor.findAll(m_wanted->text(), m_matchCase->isChecked() ? Qt::CaseSensitive
                                                                            : Qt::CaseInsensitive);
    m_editor.mark(CodeEditor::Mark::Match, m_matches);
    showCount();
}

void FindBar::goTo(qsizetype from, bool isBackwards)
{
    if (m_matches.isEmpty())
        return;
    const qsizetype next =
        std::ranges::lower_bound(m_matches, from, {}, &TextRange::begin) - m_matches.begin();
    m_editor.select(
        m_matches[(next + m_matches.size() - (isBackwards ? 1 : 0)) % m_matches.size()]);
    showCount();
}

void FindBar::showCount()
{
    const qsizetype current = m_matches.indexOf(m_editor.selection());
    m_count->setText(current < 0 ? tr("%1 found").arg(m_matches.size())
                                 : tr("%1 of %2").arg(current + 1).arg(m_matches.size()));
    m_count->setVisible(!m_wanted->text().isEmpty());
}

void FindBar::replaceOne()
{
    const TextRange selected = m_editor.selection();
    if (m_matches.contains(selected)) {
        emit aboutToReplace();
        m_editor.typeOver(selected, m_replacement->text().toUtf8());
    }
    goTo(m_editor.selection().end);
}

void FindBar::replaceAll()
{
    if (m_matches.isEmpty())
        return;
    emit aboutToReplace();
    Splices splices;
    for (const TextRange match : std::as_const(m_matches))
        splices.append({match, m_replacement->text().toUtf8()});
    m_editor.applyAsStep(splices);
}

} // namespace jobsmith
