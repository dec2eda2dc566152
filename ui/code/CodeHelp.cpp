#include "ui/code/CodeHelp.h"

#include "ui/code/CodeEditor.h"
#include "ui/controls/Card.h"
#include "ui/controls/Label.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>
#include <QTreeWidget>

namespace jobsmith {
namespace {

constexpr int mostVisibleProposals = 7;

} // namespace

CodeHelp::CodeHelp(CodeEditor &editor, Proposer propose, Explainer explain)
    : QObject(&editor)
    , m_editor(editor)
    , m_propose(std::move(propose))
    , m_explain(std::move(explain))
{
    editor.installEventFilter(this);
    editor.viewport()->installEventFilter(this);
    connect(&editor, &CodeEditor::characterTyped, this, [this](bool isDeletion) {
        if (isOpen() || !isDeletion)
            this->propose(isOpen() ? m_initiative : Assistant::Initiative::Typing);
    });
    connect(&editor, &CodeEditor::editingPaused, this, &CodeHelp::close);
    connect(&editor, &CodeEditor::contentShown, this, &CodeHelp::close);
    connect(editor.verticalScrollBar(), &QScrollBar::valueChanged, this, &CodeHelp::close);
}

CodeHelp::~CodeHelp()
{
    delete m_frame;
}

bool CodeHelp::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::KeyPress && watched == &m_editor)
        return takeKey(*static_cast<QKeyEvent *>(event));
    if (event->type() == QEvent::ToolTip && watched != &m_editor) {
        explain(m_editor.offsetAt(static_cast<QHelpEvent *>(event)->pos()));
        return true;
    }
    if (event->type() == QEvent::Hide)
        close();
    else if (event->type() == QEvent::Resize && isOpen())
        placeList();
    return false;
}

bool CodeHelp::isOpen() const
{
    return m_frame && m_frame->isVisible();
}

bool CodeHelp::takeKey(const QKeyEvent &key)
{
    const int row = isOpen() ? m_list->currentIndex().row() : -1;
    const int count = int(m_proposals.choices.size());
    const bool accepts =
        key.key() == Qt::Key_Tab
        || (row >= 0 && (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter));
    if (key.keyCombination() == (Qt::CTRL | Qt::Key_Space) && !m_editor.isReadOnly())
        propose(Assistant::Initiative::Asked);
    else if (key.key() == Qt::Key_F1)
        explain(m_editor.caret());
    else if (isOpen() && (key.key() == Qt::Key_Down || key.key() == Qt::Key_Up))
        m_list->setCurrentItem(m_list->topLevelItem(key.key() == Qt::Key_Down
                                                        ? (row + 1) % count
                                                        : (std::max(row, 0) + count - 1) % count));
    else if (isOpen() && accepts)
        accept();
    else if (isOpen() && key.key() == Qt::Key_Escape)
        close();
    else
        return false;
    return true;
}

void CodeHelp::propose(Assistant::Initiative initiative)
{
    const QByteArray text = m_editor.content();
    m_initiative = initiative;
    m_proposals = m_propose(viewOf(text), m_editor.caret(), initiative);
    if (m_proposals.choices.isEmpty())
        return close();
    if (!m_frame)
        makeList();
    m_list->clear();
    for (const auto &[value, meaning] : std::as_const(m_proposals.choices)) {
        auto *item = new QTreeWidgetItem(m_list, {value, meaning.simplified().left(200)});
        item->setFont(0, codeFont());
        item->setForeground(1, colorOf(Tone::Muted));
        item->setToolTip(1, asToolTip(meaning));
    }
    // Return must still end a line whose text merely occurs within a proposal.
    const QString typed =
        toQString(slice(viewOf(text), {m_proposals.range.begin, m_editor.caret()}));
    if (initiative == Assistant::Initiative::Asked || typed.startsWith("<%"_L1)
        || (!typed.isEmpty()
            && m_proposals.choices.first().value.startsWith(typed, Qt::CaseInsensitive)))
        m_list->setCurrentItem(m_list->topLevelItem(0));
    placeList();
}

void CodeHelp::makeList()
{
    m_list = new QTreeWidget;
    m_list->setAccessibleName(tr("Completions"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *frame = new Card(m_list);
    frame->setOutline(Tone::Accent);
    // A click here would otherwise hand the focus to whatever lies behind.
    frame->setFocusProxy(&m_editor);
    frame->setFocusPolicy(Qt::ClickFocus);
    frame->setParent(m_editor.window());
    m_frame = frame;
    connect(m_list, &QTreeWidget::itemClicked, this, &CodeHelp::accept);
}

void CodeHelp::placeList()
{
    const QWidget &window = *m_editor.window();
    const QRect word = m_editor.rectOf(m_proposals.range.begin)
                           .translated(m_editor.viewport()->mapTo(&window, QPoint()));
    m_list->resizeColumnToContents(0);
    const bool hasMeanings = !m_proposals.choices.first().meaning.isEmpty();
    const QSize size(
        std::min(m_list->columnWidth(0) + (hasMeanings ? 22 : 4) * window.fontMetrics().height(),
                 window.width()),
        std::min(m_list->topLevelItemCount(), mostVisibleProposals) * m_list->sizeHintForRow(0)
            + spacing);
    const bool fitsBelow = word.bottom() + size.height() < window.height();
    m_frame->setGeometry(
        {QPoint(std::clamp(word.left() - spacing, 0, window.width() - size.width()),
                fitsBelow ? word.bottom() + 1 : word.top() - size.height()),
         size});
    m_frame->show();
    m_frame->raise();
}

void CodeHelp::accept()
{
    const QString value =
        m_proposals.choices.value(std::max(m_list->currentIndex().row(), 0)).value;
    close();
    m_editor.typeOver(m_proposals.range, value.toUtf8());
    if (value.endsWith(": "_L1))
        propose(Assistant::Initiative::Typing);
}

void CodeHelp::close()
{
    if (m_frame)
        m_frame->hide();
}

void CodeHelp::explain(qsizetype offset)
{
    const QByteArray text = m_editor.content();
    const QString help = offset < 0 ? QString() : m_explain(viewOf(text), offset);
    const QRect place = m_editor.rectOf(std::max<qsizetype>(offset, 0));
    QToolTip::showText(m_editor.viewport()->mapToGlobal(place.center()),
                       asToolTip(help.left(1000)).replace(u'\n', "<br>"_L1), m_editor.viewport());
}

} // namespace jobsmith
