#include "ui/code/CodeLook.h"

#include "ui/code/YamlLexer.h"
#include "ui/controls/Icons.h"

#include <QApplication>
#include <Qsci/qscilexerbash.h>
#include <Qsci/qscilexerdiff.h>

namespace jobsmith::codeLook {
namespace {

using Language = CodeEditor::Language;
using Sci = QsciScintilla;

constexpr int signMargin = 1;
constexpr int foldMargin = 2;

QsciLexer *makeLexer(Language language, QObject *parent)
{
    if (language == Language::Yaml)
        return new YamlLexer(parent);
    if (language == Language::Diff)
        return new QsciLexerDiff(parent);
    return language == Language::Shell ? new QsciLexerBash(parent) : nullptr;
}

QList<std::pair<int, Tone>> syntaxTones(Language language)
{
    using Bash = QsciLexerBash;
    using Diff = QsciLexerDiff;
    if (language == Language::Yaml)
        return {{YamlLexer::Key, Tone::Accent},
                {YamlLexer::Constant, Tone::Warning},
                {YamlLexer::Comment, Tone::Muted},
                {YamlLexer::Punctuation, Tone::Muted},
                {YamlLexer::Placeholder, Tone::Success}};
    if (language == Language::Diff)
        return {{Diff::Position, Tone::Muted},
                {Diff::LineRemoved, Tone::Error},
                {Diff::LineAdded, Tone::Success}};
    return {{Bash::Comment, Tone::Muted},
            {Bash::Keyword, Tone::Accent},
            {Bash::DoubleQuotedString, Tone::Success},
            {Bash::SingleQuotedString, Tone::Success},
            {Bash::Scalar, Tone::Warning},
            {Bash::ParameterExpansion, Tone::Warning},
            {Bash::HereDocumentDelimiter, Tone::Accent}};
}

void recolorMargins(Sci &editor)
{
    const QColor faint = tintOf(Tone::Muted, 0.75F);
    editor.setMarginsFont(codeFont());
    editor.setMarginsBackgroundColor(colorOf(Tone::Surface));
    editor.setMarginsForegroundColor(faint);
    editor.setFoldMarginColors(colorOf(Tone::Surface), colorOf(Tone::Surface));
    for (const int fold : {Sci::SC_MARKNUM_FOLDER, Sci::SC_MARKNUM_FOLDEROPEN}) {
        const bool isOpen = fold == Sci::SC_MARKNUM_FOLDEROPEN;
        const QColor color = isOpen ? tintOf(Tone::Muted, 0.45F) : colorOf(Tone::Accent);
        editor.SendScintilla(Sci::SCI_MARKERDEFINE, fold,
                             isOpen ? Sci::SC_MARK_ARROWDOWN : Sci::SC_MARK_ARROW);
        editor.SendScintilla(Sci::SCI_MARKERSETFORE, fold, color);
        editor.SendScintilla(Sci::SCI_MARKERSETBACK, fold, color);
    }
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        const int side = editor.fontMetrics().height() - 1;
        editor.markerDefine(
            signOf(toneOf(severity)).pixmap(side).toImage().convertToFormat(QImage::Format_ARGB32),
            markerOf(severity));
    }
}

} // namespace

void setUp(Sci &editor, Language language)
{
    if (QsciLexer *lexer = makeLexer(language, &editor)) {
        lexer->setDefaultFont(codeFont());
        editor.setLexer(lexer);
        lexer->setFont(codeFont());
    } else {
        editor.setFont(QApplication::font());
        editor.setWrapMode(Sci::WrapWord);
    }
    editor.setExtraAscent(1);
    editor.setExtraDescent(2);
    editor.setMarginLineNumbers(numberMargin, true);
    editor.setMarginWidth(signMargin, language == Language::Prose ? spacing / 2 : spacing);
    if (language == Language::Yaml) {
        editor.setFolding(Sci::PlainFoldStyle, foldMargin);
        editor.setMarginWidth(foldMargin, spacing + spacing / 2);
        editor.setMarginWidth(signMargin, editor.fontMetrics().height());
        editor.setMarginSensitivity(signMargin, true);
        editor.SendScintilla(Sci::SCI_SETMARGINLEFT, 0UL, long(spacing / 2));
    }
    for (const Severity severity : {Severity::Error, Severity::Warning})
        editor.indicatorDefine(Sci::SquigglePixmapIndicator, indicatorOf(severity));
    for (const CodeEditor::Mark mark :
         {CodeEditor::Mark::Field, CodeEditor::Mark::Match, CodeEditor::Mark::Secret})
        editor.indicatorDefine(Sci::FullBoxIndicator, indicatorOf(mark));
    recolor(editor, language);
}

void recolor(Sci &editor, Language language)
{
    if (QsciLexer *lexer = editor.lexer()) {
        lexer->setDefaultPaper(colorOf(Tone::Surface));
        lexer->setPaper(colorOf(Tone::Surface));
        lexer->setColor(colorOf(Tone::Text));
        for (const auto &[style, tone] : syntaxTones(language))
            lexer->setColor(colorOf(tone), style);
    } else {
        editor.setPaper(colorOf(Tone::Surface));
        editor.setColor(colorOf(Tone::Text));
    }
    editor.SendScintilla(Sci::SCI_STYLESETBACK, Sci::STYLE_DEFAULT, colorOf(Tone::Surface));
    recolorMargins(editor);
    editor.setCaretForegroundColor(colorOf(Tone::Text));
    editor.setSelectionBackgroundColor(editor.palette().highlight().color());
    editor.resetSelectionForegroundColor();
    editor.setIndicatorForegroundColor(colorOf(Tone::Border),
                                       indicatorOf(CodeEditor::Mark::Secret));
    for (const Severity severity : {Severity::Error, Severity::Warning})
        editor.setIndicatorForegroundColor(colorOf(toneOf(severity)), indicatorOf(severity));
    for (const auto &[mark, tone] : {std::pair{CodeEditor::Mark::Field, Tone::Accent},
                                     {CodeEditor::Mark::Match, Tone::Warning}}) {
        QColor color = colorOf(tone);
        color.setAlpha(45);
        editor.setIndicatorForegroundColor(color, indicatorOf(mark));
        editor.setIndicatorOutlineColor(color, indicatorOf(mark));
    }
}

} // namespace jobsmith::codeLook
