#include "formats/openpai/EditSteps.h"

#include "core/Splice.h"
#include "yaml/Splicer.h"

#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

using yaml::Node;
using yaml::Path;
using yaml::Tree;

/// Whether the map or list around `path` would go with it. A map with a comment above its one key
/// stays; an empty list never does, since the server refuses it or gives it a meaning.
bool takesItsParent(const Tree &tree, const Path &path)
{
    const bool isOfRole = path.size() == 3 && path[0] == yaml::PathStep("taskRoles");
    if (path.size() < 2 || isOfRole)
        return false;
    const Path outer = path.parent();
    const Node &parent = tree.root().at(outer);
    const auto *name = std::get_if<std::string>(&outer.back());
    if (parent.isList() || !name)
        return parent.items.size() == 1;
    const Node &key = *tree.root().at(outer.parent()).findEntry(*name)->key;
    // Through an alias, the value may stand above the key.
    const TextRange lead{key.range.end, std::max(key.range.end, tree.root().at(path).range.begin)};
    return parent.entries.size() == 1 && !contains(slice(viewOf(tree.text()), lead), "#");
}

void findInValues(const Tree &tree, const Node &node, std::string_view clue,
                  const QRegularExpression &pattern, QList<TextRange> &found)
{
    for (const Node *child : node.children)
        findInValues(tree, *child, clue, pattern, found);
    if (!node.isString() || !contains(node.text, clue))
        return;
    // Latin-1 keeps offsets in bytes, and the pattern is ASCII.
    const QString source = QString::fromLatin1(toBytes(tree.source(node)));
    for (const QRegularExpressionMatch &match : pattern.globalMatch(source))
        found.append(
            {node.range.begin + match.capturedStart(), node.range.begin + match.capturedEnd()});
}

} // namespace

Result<Tree> without(const Tree &tree, Path path)
{
    if (!tree.root().at(path).exists())
        return tree;
    while (takesItsParent(tree, path))
        path = path.parent();
    return yaml::apply(tree, yaml::Edit::remove(path));
}

Result<Tree> replacedInValues(const Tree &tree, std::string_view clue,
                              const QRegularExpression &pattern, const QString &replacement)
{
    QList<TextRange> found;
    findInValues(tree, tree.root(), clue, pattern, found);
    Splices splices;
    for (const TextRange range : std::as_const(found))
        splices.append({range, replacement.toUtf8()});
    return splices.isEmpty() ? tree : Tree::parse(spliced(tree.text(), splices), tree.dialect());
}

} // namespace jobsmith::openpai
