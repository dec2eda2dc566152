#include "yaml/BlockStyle.h"

#include "core/Tr.h"
#include "yaml/Writer.h"

namespace jobsmith::yaml {
namespace {

/// Unlike a borrowed value, this remembers nothing of the node's style.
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
    for (const auto &[key, value] : node.entries) {
        collection.keys.emplace_back(key->text);
        collection.items.push_back(styleless(*value));
    }
    return collection;
}

} // namespace

Result<Tree> inBlockStyle(const Tree &tree)
{
    for (const bool isCautious : {false, true}) {
        const Writer writer({}, "\n", isCautious);
        QByteArray text;
        for (const auto &[key, value] : tree.root().entries)
            text += writer.pair(key->text, styleless(*value), 0) + '\n';
        Result<Tree> written = Tree::parse(text, tree.dialect());
        if (written && sameMeaning(written->root(), tree.root()))
            return written;
    }
    return fail("edit-unsafe"_L1,
                Tr::tr("The text cannot be put into block style without changing its meaning."));
}

} // namespace jobsmith::yaml
