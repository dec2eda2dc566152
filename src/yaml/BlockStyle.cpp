#include "yaml/BlockStyle.h"

#include "core/Tr.h"
#include "yaml/Writer.h"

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

Result<Tree> written(const Value &root, Dialect dialect)
{
    for (const bool isCautious : {false, true}) {
        const Writer writer({}, "\n", isCautious);
        QByteArray text;
        for (size_t i = 0; i < root.items.size(); ++i) {
            text += i > 0 && root.items[i].isCollection() ? "\n" : "";
            text += (root.keys.empty() ? writer.item(root.items[i], 0)
                                       : writer.pair(root.keys[i], root.items[i], 0))
                    + '\n';
        }
        if (Result<Tree> tree = Tree::parse(text, dialect); tree && root.matches(tree->root()))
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
