#include "yaml/Writer.h"

#include <algorithm>

namespace jobsmith::yaml {
namespace {

/// Control characters, and those that some readers take for line breaks or drop.
bool needsEscape(QChar c)
{
    const char16_t code = c.unicode();
    return (code < 0x20 && code != '\t' && code != '\n') || (code >= 0x7F && code <= 0x9F)
           || code == 0x2028 || code == 0x2029 || code == 0xFEFF || code >= 0xFFFE;
}

bool needsEscapes(std::string_view text)
{
    return std::ranges::any_of(toQString(text), needsEscape);
}

bool canBePlain(std::string_view text, bool inFlow)
{
    if (someDialectRetypes(text) || trimmed(text) != text || containsAnyOf(text, "\t\n"))
        return false;
    if (isOneOf(text.front(), "?:,[]{}#&*!|>'\"%@`") || text.starts_with("---")
        || text.starts_with("...") || text == "-" || text.starts_with("- ")) {
        return false;
    }
    if (contains(text, ": ") || contains(text, " #") || text.ends_with(':'))
        return false;
    // Readers differ on colons and question marks between brackets.
    return !inFlow || !containsAnyOf(text, ",[]{}:?");
}

QByteArray doubleQuoted(std::string_view text)
{
    QString result;
    for (const QChar c : toQString(text)) {
        if (c == u'"' || c == u'\\')
            result += u'\\' + QString(c);
        else if (c == u'\n')
            result += "\\n"_L1;
        else if (c == u'\t')
            result += "\\t"_L1;
        else if (needsEscape(c))
            result += u"\\u%1"_s.arg(uint(c.unicode()), 4, 16, QChar(u'0'));
        else
            result += c;
    }
    return '"' + result.toUtf8() + '"';
}

/// A copy is spelt like its original, unless the place has a style of its own.
Style styleFor(const Value &value, Style preferred)
{
    return preferred == Style::Plain && value.origin ? value.origin->style : preferred;
}

} // namespace

Writer::Writer(Layout layout, std::string_view lineBreak, bool isCautious)
    : m_layout(layout)
    , m_lineBreak(toBytes(lineBreak))
    , m_isCautious(isCautious)
{
}

QByteArray Writer::newLine(int column) const
{
    return m_lineBreak + QByteArray(column, ' ');
}

QByteArray Writer::string(std::string_view text, bool inFlow, Style preferred) const
{
    const Style style = styleOnOneLine(text, inFlow, preferred);
    if (style == Style::Plain)
        return toBytes(text);
    if (style == Style::DoubleQuoted)
        return doubleQuoted(text);
    return '\'' + toBytes(text).replace('\'', "''") + '\'';
}

bool Writer::fitsBlockScalar(std::string_view text) const
{
    return !m_isCautious && !trimmed(text).empty() && !text.ends_with("\n\n")
           && !needsEscapes(text);
}

Style Writer::styleOnOneLine(std::string_view text, bool inFlow, Style preferred) const
{
    if (m_isCautious || m_layout.isJson || contains(text, "\n") || needsEscapes(text))
        return Style::DoubleQuoted;
    if (preferred != Style::SingleQuoted && preferred != Style::DoubleQuoted) {
        if (canBePlain(text, inFlow))
            return Style::Plain;
        // Of the two kinds of quotes, one that needs no escapes reads better.
        const bool fitsSingle = !contains(text, "'");
        const bool fitsDouble = !containsAnyOf(text, "\"\\");
        if (fitsSingle == fitsDouble)
            preferred = m_layout.quotes;
        else
            preferred = fitsSingle ? Style::SingleQuoted : Style::DoubleQuoted;
    }
    return preferred;
}

QByteArray Writer::key(std::string_view text, bool inFlow, Style preferred) const
{
    return Writer(m_layout, viewOf(m_lineBreak), false).string(text, inFlow, preferred);
}

QByteArray Writer::keyOf(const Value &map, size_t index, bool inFlow) const
{
    const bool isMerge = map.keys[index] == "<<" && map.items[index].kind == Value::Kind::Alias;
    return isMerge ? "<<"_ba : key(map.keys[index], inFlow);
}

QByteArray Writer::oneLine(Value value, bool inFlow, Style preferred) const
{
    value.unfold();
    if (value.isCollection()) {
        const bool isMap = value.kind == Value::Kind::Map;
        QByteArrayList members;
        for (size_t i = 0; i < value.items.size(); ++i) {
            const QByteArray member = oneLine(value.items[i], true);
            members.append(isMap ? keyOf(value, i, true) + ": " + member : member);
        }
        return isMap ? '{' + members.join(", ") + '}' : '[' + members.join(", ") + ']';
    }
    switch (value.kind) {
    case Value::Kind::String:
        return string(value.text, inFlow, styleFor(value, preferred));
    case Value::Kind::Plain:
        return toBytes(value.text);
    case Value::Kind::Alias:
        return '*' + toBytes(value.text);
    default:
        return "null"_ba;
    }
}

Fragment Writer::block(Value value, Slot slot, Style preferred) const
{
    value.unfold();
    const Style style = styleFor(value, preferred);
    if (value.isCollection() && !value.items.empty() && style != Style::Flow)
        return blockCollection(value, slot);

    if (value.kind == Value::Kind::String && !m_isCautious) {
        const std::string_view content = trimmed(value.text);
        const bool wasBlock = style == Style::Literal || style == Style::Folded;
        const bool wantsBlock =
            wasBlock || (style != Style::DoubleQuoted && contains(content, "\n"));
        if (wantsBlock && fitsBlockScalar(value.text))
            return blockScalar(value.text, slot, wasBlock ? style : Style::Literal);
    }
    return {oneLine(std::move(value), false, style)};
}

Fragment Writer::blockScalar(std::string_view text, Slot slot, Style style) const
{
    const int usualIndent = slot.afterDash ? m_layout.dashWidth : m_layout.mapIndent;
    const int column = slot.contentColumn.value_or(slot.column + usualIndent);

    Fragment fragment{style == Style::Folded ? ">"_ba : "|"_ba};
    if (isBlank(text[text.find_first_not_of('\n')]))
        fragment.head += QByteArray::number(column - slot.column);
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    else
        fragment.head += '-';

    bool previousFolds = false;
    for (const QByteArray &line : toBytes(text).split('\n')) {
        if (line.isEmpty()) {
            fragment.body += m_lineBreak;
            continue;
        }
        // Folding takes away one break between two lines that are not indented further.
        const bool folds = style == Style::Folded && !isBlank(line.front());
        if (folds && previousFolds)
            fragment.body += m_lineBreak;
        previousFolds = folds;
        fragment.body += newLine(column) + line;
    }
    return fragment;
}

Fragment Writer::blockCollection(const Value &collection, Slot slot) const
{
    const bool isMap = collection.kind == Value::Kind::Map;
    const int indentUnderKey = isMap ? m_layout.mapIndent : m_layout.listIndent;
    const int column = slot.afterDash ? slot.itemColumn.value_or(slot.column + m_layout.dashWidth)
                                      : slot.column + indentUnderKey;
    Fragment fragment;
    for (size_t i = 0; i < collection.items.size(); ++i) {
        const Value &member = collection.items[i];
        const QByteArray text =
            isMap ? pairWithKey(keyOf(collection, i, false), member, column) : item(member, column);
        if (i == 0 && slot.afterDash) {
            const qsizetype firstBreak = text.indexOf(m_lineBreak);
            fragment.head = firstBreak < 0 ? text : text.first(firstBreak);
            fragment.body = text.sliced(fragment.head.size());
        } else {
            fragment.body += newLine(column) + text;
        }
    }
    return fragment;
}

QByteArray Writer::pairWithKey(const QByteArray &writtenKey, const Value &value, int column) const
{
    if (!value.spelling.empty() && !m_isCautious)
        return writtenKey + ':' + toBytes(value.spelling);
    const auto [head, body] = block(value, {column, false});
    return writtenKey + (head.isEmpty() ? ":" : ": ") + head + body;
}

QByteArray Writer::pair(std::string_view name, const Value &value, int column) const
{
    return pairWithKey(key(name, false), value, column);
}

QByteArray Writer::item(const Value &value, int column, Style preferred) const
{
    if (!value.spelling.empty() && !m_isCautious)
        return '-' + toBytes(value.spelling);
    const auto [head, body] = block(value, {column, true}, preferred);
    return "-"_ba.leftJustified(m_layout.dashWidth) + head + body;
}

} // namespace jobsmith::yaml
