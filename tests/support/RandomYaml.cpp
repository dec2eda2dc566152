#include "support/RandomYaml.h"

#include <QByteArrayList>

#include <algorithm>

namespace jobsmith::test {
namespace {

using yaml::Value;

constexpr const char *awkwardStrings[] = {"word",
                                          "other",
                                          "two words",
                                          "yes",
                                          "1.10",
                                          "010",
                                          "a: b",
                                          "x #y",
                                          "",
                                          " padded ",
                                          "it's",
                                          "say \"hi\"",
                                          "- item",
                                          "[a, b]",
                                          "{a}",
                                          "*star",
                                          "&and",
                                          "!bang",
                                          "%",
                                          "@",
                                          "`id`",
                                          "back\\slash",
                                          "naïve 世界 🙂",
                                          "tab\there",
                                          "null",
                                          "---",
                                          "a,b",
                                          "trailing:",
                                          "one\ntwo",
                                          "one\n  two\n",
                                          "kept\n\n",
                                          "  indented\nfirst",
                                          "\nleading",
                                          "cat <<E\n\tx\nE\n",
                                          "cr\rlf",
                                          "bell\a"};

QByteArray doubleQuoted(QByteArray text)
{
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\r', "\\r");
    return '"' + text.replace('\a', "\\a") + '"';
}

} // namespace

RandomYaml::RandomYaml(quint32 seed)
    : m_random(seed)
{
}

std::string RandomYaml::newKey()
{
    return (below(6) == 0 ? "é " : "k") + std::to_string(++m_counter);
}

Value RandomYaml::value(int depth)
{
    switch (below(depth > 0 ? 6 : 3)) {
    case 0:
        return Value::integer(below(1000));
    case 1:
    case 2:
        return Value::string(std::string_view(awkwardStrings[below(std::size(awkwardStrings))]));
    case 3: {
        std::vector<Value> items(below(4));
        std::ranges::generate(items, [&] { return value(depth - 1); });
        return Value::list(items);
    }
    default:
        return below(10) == 0 ? Value::map({}) : map(depth);
    }
}

Value RandomYaml::map(int depth)
{
    Value result = Value::map({});
    for (int left = 1 + below(4); left > 0; --left) {
        result.keys.push_back(newKey());
        result.items.push_back(value(depth - 1));
    }
    return result;
}

QByteArray RandomYaml::spell(const Value &root)
{
    m_indent = 2 + below(3);
    QByteArray text = (below(4) == 0 ? "---\n" : "") + members(root, 0);
    if (below(4) == 0) {
        text += comment(); // No line break at the end.
    }
    return below(3) == 0 ? text.replace('\n', "\r\n") : text;
}

QByteArray RandomYaml::comment()
{
    return "# note " + QByteArray::number(++m_counter) + ": [é].";
}

QByteArray RandomYaml::lineEnding()
{
    return below(4) == 0 ? "  " + comment() + '\n' : "\n"_ba;
}

QByteArray RandomYaml::inlineText(const Value &value)
{
    QByteArray text = QByteArray::fromStdString(value.text);
    if (value.kind == Value::Kind::Plain
        || ((text == "word" || text == "two words") && below(3) > 0))
        return text;
    if (value.kind == Value::Kind::String) {
        const bool needsEscapes = containsAnyOf(value.text, "\n\r\a");
        return needsEscapes || below(2) == 0 ? doubleQuoted(text)
                                             : '\'' + text.replace('\'', "''") + '\'';
    }
    QByteArrayList parts;
    for (size_t i = 0; i < value.items.size(); ++i) {
        const QByteArray key = value.keys.empty() ? ""_ba : toBytes(value.keys[i]) + ": ";
        parts.append(key + inlineText(value.items[i]));
    }
    const QByteArray padding(below(2), ' ');
    const bool isMultiLine = !parts.isEmpty() && below(5) == 0;
    const QByteArray separator = isMultiLine ? ',' + lineEnding() + QByteArray(24, ' ') : ", "_ba;
    text = padding + parts.join(separator) + padding;
    return value.kind == Value::Kind::Map ? '{' + text + '}' : '[' + text + ']';
}

QByteArray RandomYaml::members(const Value &collection, int column)
{
    const QByteArray margin(column, ' ');
    const bool isList = collection.kind == Value::Kind::List;
    QByteArray text;
    for (size_t i = 0; i < collection.items.size(); ++i) {
        if (below(6) == 0)
            text += margin + comment() + '\n';
        if (below(8) == 0)
            text += '\n';
        text += margin + (isList ? "-"_ba : toBytes(collection.keys[i]) + ':');
        text += afterIndicator(collection.items[i], column, isList);
    }
    return text;
}

QByteArray RandomYaml::afterIndicator(const Value &value, int column, bool afterDash)
{
    if (value.text == "one\ntwo" || value.text == "one\n  two\n") {
        QByteArray text = (value.text.ends_with('\n') ? " |" : " |-") + lineEnding();
        for (const QByteArray &line : toBytes(trimmed(value.text)).split('\n'))
            text += QByteArray(column + m_indent, ' ') + line + '\n';
        return text;
    }
    if (value.items.empty() || below(4) == 0)
        return QByteArray(1 + below(2), ' ') + inlineText(value) + lineEnding();
    if (afterDash)
        return ' ' + members(value, column + 2).trimmed() + '\n';
    const bool isIndentless = value.kind == Value::Kind::List && below(2) == 0;
    const QByteArray ending = lineEnding();
    return ending + members(value, column + (isIndentless ? 0 : m_indent));
}

} // namespace jobsmith::test
