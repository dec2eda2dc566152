#include "yaml/BlockStyle.h"

#include "core/Splice.h"
#include "core/Tr.h"
#include "yaml/Writer.h"

#include <yaml-cpp/emitter.h>

namespace jobsmith::yaml {

Value styleless(const Node &node)
{
    if (node.isScalar()) {
        if (!node.hasValue())
            return Value::plain("null");
        return node.isString() ? Value::string(node.text) : Value::plain(node.text);
    }
    Value collection = node.isMap() ? Value::map({}) : Value::list({});
    for (const Node *item : node.items)
        collection.items.push_back(styleless(*item));
    for (const auto &[key, value] : node.entries)
        collection.add(std::string(key->text), styleless(*value));
    return collection;
}

namespace {

/// yaml-cpp would leave a string such as 1.10 or `on` without quotes, so `writer` chooses the
/// style.
void emitString(YAML::Emitter &out, const std::string &text, const Writer &writer)
{
    // yaml-cpp writes no indentation indicator, which a first line that starts with a blank needs.
    if (contains(trimmed(text), "\n") && writer.fitsBlockScalar(text) && !isSpace(text.front())) {
        out << YAML::Literal << text.substr(0, text.size() - (text.ends_with('\n') ? 1 : 0));
        return;
    }
    const Style style = writer.styleOnOneLine(text, false);
    if (style != Style::Plain)
        out << (style == Style::SingleQuoted ? YAML::SingleQuoted : YAML::DoubleQuoted);
    out << text;
}

void emitValue(YAML::Emitter &out, Value value, const Writer &writer)
{
    value.unfold();
    if (value.kind == Value::Kind::String)
        return emitString(out, value.text, writer);
    if (!value.isCollection()) {
        if (value.kind == Value::Kind::Null)
            out << YAML::Null;
        else
            out << value.text;
        return;
    }
    const bool isMap = value.kind == Value::Kind::Map;
    out << (value.items.empty() ? YAML::Flow : YAML::Block)
        << (isMap ? YAML::BeginMap : YAML::BeginSeq);
    for (size_t i = 0; i < value.items.size(); ++i) {
        if (isMap)
            emitString(out, value.keys[i], writer);
        emitValue(out, std::move(value.items[i]), writer);
    }
    out << (isMap ? YAML::EndMap : YAML::EndSeq);
}

/// With an empty line before each collection at the top.
QByteArray emitDocument(const Value &root, const Writer &writer)
{
    QByteArray text;
    for (size_t i = 0; i < root.items.size(); ++i) {
        YAML::Emitter out;
        out.SetNullFormat(YAML::LowerNull);
        if (writer.isCautious())
            out.SetOutputCharset(YAML::EscapeNonAscii);
        emitValue(out,
                  root.keys.empty() ? Value::list({root.items[i]})
                                    : Value::map({{root.keys[i], root.items[i]}}),
                  writer);
        text += i > 0 && root.items[i].isCollection() ? "\n" : "";
        text += QByteArray(out.c_str(), qsizetype(out.size())) + '\n';
    }
    return text;
}

/// yaml-cpp cannot write `|-`, so each of its literal blocks would end with a line break.
void findMissingDashes(Value value, const Node &node, Splices &dashes)
{
    value.unfold();
    if (node.style == Style::Literal && !value.text.ends_with('\n'))
        dashes.append({{node.range.begin + 1, node.range.begin + 1}, "-"});
    const size_t stride = node.isMap() ? 2 : 1;
    for (size_t i = 0; i < std::min(value.items.size(), node.children.size() / stride); ++i)
        findMissingDashes(std::move(value.items[i]), *node.children[(i + 1) * stride - 1], dashes);
}

} // namespace

Result<Tree> written(const Value &root, Dialect dialect)
{
    for (const bool isCautious : {false, true}) {
        Result<Tree> tree = Tree::parse(emitDocument(root, Writer({}, "\n", isCautious)), dialect);
        Splices dashes;
        if (tree)
            findMissingDashes(root, tree->root(), dashes);
        if (!dashes.isEmpty())
            tree = Tree::parse(spliced(tree->text(), dashes), dialect);
        if (tree && root.matches(tree->root()))
            return tree;
    }
    return fail("edit-unsafe"_L1,
                Tr::tr("The text cannot be put into block style without changing its meaning."));
}

Result<Tree> inBlockStyle(const Tree &tree)
{
    return written(styleless(tree.root()), tree.dialect())
        .and_then([&](const Tree &block) -> Result<Tree> {
            if (sameMeaning(block.root(), tree.root()))
                return block;
            return fail("edit-unsafe"_L1,
                        Tr::tr("In block style, the text would have another meaning."));
        });
}

} // namespace jobsmith::yaml
