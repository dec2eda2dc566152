#include "ui/code/YamlLexer.h"

#include "core/Lines.h"
#include "yaml/Dialect.h"
#include "yaml/LineShape.h"

#include <Qsci/qsciscintilla.h>

namespace jobsmith {
namespace {

using yaml::LineShape;
using Sci = QsciScintillaBase;

void paint(QByteArray &styles, TextRange range, YamlLexer::Style style)
{
    std::fill(styles.begin() + range.begin, styles.begin() + range.end, char(style));
}

/// Tags, and the variables of the shell.
void paintPlaceholders(QByteArray &styles, std::string_view line, TextRange value)
{
    for (qsizetype at = value.begin, end = 0; at < value.end; at = std::max(end, at + 1)) {
        if (line.substr(at).starts_with("<%")) {
            end = qsizetype(std::min<size_t>(line.find("%>", at), value.end - 2)) + 2;
        } else if (line.substr(at).starts_with("${")) {
            end = qsizetype(std::min<size_t>(line.find('}', at), value.end - 1)) + 1;
        } else if (line[at] == '$') {
            for (end = at + 1; end < value.end && isWordCharacter(line[end]);)
                ++end;
        }
        if (end > at + 1)
            paint(styles, {at, end}, YamlLexer::Placeholder);
    }
}

QByteArray stylesOf(std::string_view line, const LineShape &shape)
{
    QByteArray styles(std::ssize(line), YamlLexer::Plain);
    for (const int dash : shape.dashes)
        styles[dash] = YamlLexer::Punctuation;
    paint(styles, shape.key, YamlLexer::Key);
    paint(styles, shape.comment, YamlLexer::Comment);
    if (shape.hasKey())
        styles[shape.key.end] = YamlLexer::Punctuation;
    if (!shape.isBlockText && shape.blockOwner != LineShape::outsideBlock)
        paint(styles, shape.value, YamlLexer::Punctuation);
    else if (!shape.isBlockText
             && yaml::jsYaml3(slice(line, shape.value)).type != yaml::ScalarType::String)
        paint(styles, shape.value, YamlLexer::Constant);
    else
        paintPlaceholders(styles, line, shape.value);
    return styles;
}

/// A list may stand in the same column as its key, and still lies under it.
int depthOf(const LineShape &shape)
{
    return std::min(2 * shape.indent + (shape.dashes.empty() ? 0 : 1), 1000);
}

/// The indentation of the first line after `offset` that holds more than a comment.
int nextDepth(std::string_view text, qsizetype offset, int blockOwner)
{
    constexpr int mostEmptyLines = 200;
    for (int line = 0; line < mostEmptyLines && lineEnd(text, offset) < std::ssize(text); ++line) {
        offset = nextLineStart(text, offset);
        const LineShape shape =
            LineShape::of(slice(text, {offset, lineEnd(text, offset)}), blockOwner);
        if (!shape.isEmpty())
            return depthOf(shape);
        blockOwner = shape.blockOwner;
    }
    return 0;
}

} // namespace

QString YamlLexer::description(int style) const
{
    // QScintilla takes a style without a description for one that does not exist.
    return style < StyleCount ? QString::number(style) : QString();
}

void YamlLexer::styleText(int start, int end)
{
    const auto send = [this](unsigned message, long first, long second = 0) {
        return editor()->SendScintilla(message, static_cast<unsigned long>(first), second);
    };
    const std::string_view text(
        static_cast<const char *>(editor()->SendScintillaPtrResult(Sci::SCI_GETCHARACTERPOINTER)),
        editor()->length());
    // Whether a line can be folded depends on the one after it.
    long line = std::max(send(Sci::SCI_LINEFROMPOSITION, start) - 1, 0L);
    int blockOwner =
        line > 0 ? int(send(Sci::SCI_GETLINESTATE, line - 1)) - 1 : LineShape::outsideBlock;
    qsizetype begin = send(Sci::SCI_POSITIONFROMLINE, line);
    startStyling(int(begin));
    for (; begin < end; begin = nextLineStart(text, begin), ++line) {
        const std::string_view content = slice(text, {begin, lineEnd(text, begin)});
        const LineShape shape = LineShape::of(content, blockOwner);
        blockOwner = shape.blockOwner;
        const QByteArray styles =
            stylesOf(content, shape).leftJustified(nextLineStart(text, begin) - begin, Plain);
        editor()->SendScintilla(Sci::SCI_SETSTYLINGEX, static_cast<uintptr_t>(styles.size()),
                                styles.constData());
        send(Sci::SCI_SETLINESTATE, line, blockOwner + 1);

        const int below = nextDepth(text, begin, blockOwner);
        const int depth = shape.isEmpty() ? below : depthOf(shape);
        send(Sci::SCI_SETFOLDLEVEL, line,
             (Sci::SC_FOLDLEVELBASE + depth) | (below > depth ? Sci::SC_FOLDLEVELHEADERFLAG : 0));
    }
}

} // namespace jobsmith
