#include "ui/controls/CodeEditor.h"

#include "core/Splice.h"
#include "ui/controls/Icons.h"

#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexerbash.h>
#include <Qsci/qscilexeryaml.h>

#include <ranges>

namespace jobsmith {
namespace {

constexpr int numberMargin = 0;

int indicatorFor(Severity severity)
{
    return QsciScintilla::INDIC_CONTAINER + int(severity);
}

QList<std::pair<int, Tone>> syntaxTones(CodeEditor::Language language)
{
    if (language == CodeEditor::Language::Yaml) {
        using Yaml = QsciLexerYAML;
        return {{Yaml::Comment, Tone::Muted},     {Yaml::Identifier, Tone::Accent},
                {Yaml::Keyword, Tone::Warning},   {Yaml::Number, Tone::Warning},
                {Yaml::Reference, Tone::Success}, {Yaml::Operator, Tone::Muted}};
    }
    using Bash = QsciLexerBash;
    return {{Bash::Comment, Tone::Muted},
            {Bash::Keyword, Tone::Accent},
            {Bash::DoubleQuotedString, Tone::Success},
            {Bash::SingleQuotedString, Tone::Success},
            {Bash::Scalar, Tone::Warning},
            {Bash::ParameterExpansion, Tone::Warning},
            {Bash::HereDocumentDelimiter, Tone::Accent}};
}

} // namespace

CodeEditor::CodeEditor(Language language, const QString &accessibleName)
    : m_language(language)
{
    setAccessibleName(accessibleName);
    setUtf8(true);
    setLexer(language == Language::Yaml ? static_cast<QsciLexer *>(new QsciLexerYAML(this))
                                        : new QsciLexerBash(this));
    lexer()->setDefaultFont(codeFont());
    lexer()->setFont(codeFont());
    setIndentationsUseTabs(false);
    setIndentationWidth(language == Language::Yaml ? 2 : 4);
    setAutoIndent(true);
    setBackspaceUnindents(true);
    setEolMode(EolUnix);
    setExtraAscent(1);
    setExtraDescent(2);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setMarginLineNumbers(numberMargin, true);
    setMarginWidth(numberMargin + 1, spacing);
    send(SCI_SETUNDOCOLLECTION, 0);
    for (const Severity severity : {Severity::Error, Severity::Warning})
        indicatorDefine(SquigglePixmapIndicator, indicatorFor(severity));
    for (QScrollBar *bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setAttribute(Qt::WA_OpaquePaintEvent, false);
    releaseWindowShortcuts();
    recolor();

    connect(this, &QsciScintilla::linesChanged, this, &CodeEditor::fitLineNumbers);
    connect(this, &QsciScintilla::textChanged, this, [this] {
        if (!m_isSyncing)
            emit edited();
    });
}

long CodeEditor::send(unsigned message, qsizetype first, qsizetype second) const
{
    return SendScintilla(message, static_cast<unsigned long>(first), static_cast<long>(second));
}

void CodeEditor::releaseWindowShortcuts()
{
    for (const auto id : {QsciCommand::Undo, QsciCommand::Redo}) {
        standardCommands()->find(id)->setKey(0);
        standardCommands()->find(id)->setAlternateKey(0);
    }
}

void CodeEditor::recolor()
{
    lexer()->setDefaultPaper(colorOf(Tone::Surface));
    lexer()->setPaper(colorOf(Tone::Surface));
    lexer()->setColor(colorOf(Tone::Text));
    for (const auto &[style, tone] : syntaxTones(m_language))
        lexer()->setColor(colorOf(tone), style);
    SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, colorOf(Tone::Surface));
    setMarginsFont(codeFont());
    setMarginsBackgroundColor(colorOf(Tone::Surface));
    setMarginsForegroundColor(tintOf(Tone::Muted, 0.75F));
    setCaretForegroundColor(colorOf(Tone::Text));
    setSelectionBackgroundColor(palette().highlight().color());
    resetSelectionForegroundColor();
    for (const Severity severity : {Severity::Error, Severity::Warning})
        setIndicatorForegroundColor(colorOf(toneOf(severity)), indicatorFor(severity));
    fitLineNumbers();
}

void CodeEditor::fitLineNumbers()
{
    const qsizetype digits = std::max<qsizetype>(QString::number(lines()).size(), 2);
    if (std::exchange(m_lineNumberDigits, digits) != digits)
        setMarginWidth(numberMargin, QString(digits + 1, u'0'));
}

QByteArray CodeEditor::content() const
{
    return {static_cast<const char *>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)), length()};
}

void CodeEditor::showContent(const QByteArray &text)
{
    const Splices splices = difference(content(), text);
    if (splices.isEmpty())
        return;
    const QScopedValueRollback syncing(m_isSyncing, true);
    const bool wasReadOnly = isReadOnly();
    const long notifications = send(SCI_GETMODEVENTMASK);
    // For each change, QScintilla counts all characters before it on behalf of screen readers.
    send(SCI_SETMODEVENTMASK, splices.size() > 1 ? 0 : notifications);
    send(SCI_SETREADONLY, 0);
    for (const Splice &splice : splices | std::views::reverse) {
        send(SCI_SETTARGETRANGE, splice.range.begin, splice.range.end);
        SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(splice.text.size()),
                      splice.text.constData());
    }
    send(SCI_SETREADONLY, wasReadOnly ? 1 : 0);
    send(SCI_SETMODEVENTMASK, notifications);
    fitLineNumbers();

    const std::string_view lineBreak = lineBreakNear(viewOf(text), 0);
    setEolMode(lineBreak == "\n" ? EolUnix : (lineBreak == "\r" ? EolMac : EolWindows));
}

void CodeEditor::resetContent(const QByteArray &text)
{
    showContent(text);
    setScrollWidth(1);
    send(SCI_GOTOPOS, 0);
}

void CodeEditor::markProblems(const QList<Diagnostic> &diagnostics)
{
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        send(SCI_SETINDICATORCURRENT, indicatorFor(severity));
        send(SCI_INDICATORCLEARRANGE, 0, length());
        for (const Diagnostic &diagnostic : diagnostics) {
            if (diagnostic.severity == severity)
                send(SCI_INDICATORFILLRANGE, diagnostic.range.begin,
                     std::max<qsizetype>(diagnostic.range.size(), 1));
        }
    }
}

void CodeEditor::reveal(TextRange range)
{
    send(SCI_SETSEL, range.end, range.begin);
    send(SCI_VERTICALCENTRECARET);
    setFocus();
}

void CodeEditor::changeEvent(QEvent *event)
{
    QsciScintilla::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && lexer())
        recolor();
}

void CodeEditor::resizeEvent(QResizeEvent *event)
{
    const long caretY = send(SCI_POINTYFROMPOSITION, 0, send(SCI_GETCURRENTPOS));
    const bool wasInView = caretY >= 0 && caretY < event->oldSize().height();
    QsciScintilla::resizeEvent(event);
    // The problem that a keystroke brings up must not cover the line being typed.
    if (hasFocus() && wasInView && caretY + textHeight(0) > event->size().height())
        send(SCI_SCROLLCARET);
}

void CodeEditor::keyPressEvent(QKeyEvent *event)
{
    const bool isModifier = event->key() >= Qt::Key_Shift && event->key() <= Qt::Key_ScrollLock;
    if (!isModifier)
        m_takesTab = event->key() != Qt::Key_Escape;
    if (event->key() == Qt::Key_Return
        || (event->key() >= Qt::Key_Home && event->key() <= Qt::Key_PageDown))
        emit editingPaused();
    QsciScintilla::keyPressEvent(event);
}

void CodeEditor::mousePressEvent(QMouseEvent *event)
{
    m_takesTab = true;
    emit editingPaused();
    QsciScintilla::mousePressEvent(event);
}

void CodeEditor::focusOutEvent(QFocusEvent *event)
{
    m_takesTab = m_takesTab && event->reason() == Qt::ActiveWindowFocusReason;
    emit editingPaused();
    QsciScintilla::focusOutEvent(event);
}

void CodeEditor::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Cu&t"), this, &QsciScintilla::cut)
        ->setEnabled(hasSelectedText() && !isReadOnly());
    menu->addAction(tr("&Copy"), this, &QsciScintilla::copy)->setEnabled(hasSelectedText());
    menu->addAction(tr("&Paste"), this, &QsciScintilla::paste)->setEnabled(!isReadOnly());
    menu->addAction(tr("Select &All"), this, [this] { selectAll(); });
    menu->popup(event->globalPos());
}

bool CodeEditor::focusNextPrevChild(bool next)
{
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): QScintilla's own would keep the focus.
    return (!m_takesTab || isReadOnly()) && QAbstractScrollArea::focusNextPrevChild(next);
}

bool CodeEditor::canInsertFromMimeData(const QMimeData *source) const
{
    // A dropped file is for the window to open.
    return !source->urls().value(0).isLocalFile() && QsciScintilla::canInsertFromMimeData(source);
}

} // namespace jobsmith
