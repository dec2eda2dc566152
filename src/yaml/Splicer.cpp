#include "yaml/Splicer.h"

#include "core/Lines.h"
#include "core/Tr.h"
#include "yaml/CollectionSplicer.h"
#include "yaml/Comments.h"
#include "yaml/Source.h"
#include "yaml/ValueSplicer.h"

namespace jobsmith::yaml {
namespace {

using Action = Edit::Action;

/// The child that `step` names among those written in `collection` itself.
const Node *writtenChild(const Node &collection, const PathStep &step)
{
    const auto children = collection.children;
    if (const auto *index = std::get_if<qsizetype>(&step))
        return *index < std::ssize(children) ? children[*index] : nullptr;
    for (size_t i = children.size(); i >= 2; i -= 2) {
        if (children[i - 2]->resolved().text == std::get<std::string>(step))
            return children[i - 1];
    }
    return nullptr;
}

bool encloses(const Node &outer, const Node &inner)
{
    const Node *node = &inner;
    while (node && node != &outer)
        node = node->parent;
    return node != nullptr;
}

/// Makes one edit, whose outcome is known to be well defined.
class Splicer
{
public:
    Splicer(const Tree &tree, const Node &root, const Edit &edit);

    Result<Tree> apply(const Value &expected) const;

private:
    bool atLastStep(size_t depth) const { return depth + 1 == m_edit.path.size(); }
    QByteArrayList proposals() const;
    std::optional<Splices> propose(const Writer &writer) const;
    std::optional<Splices> proposeForMember(const Writer &writer) const;
    Value standIn(const Node &shared, size_t depth, bool mayMerge) const;
    bool confirms(const Tree &result, const Value &expected) const;
    Error refusal() const;

    const Tree &m_tree;
    std::string_view m_text;
    const Node &m_root;
    const Edit &m_edit;
    const Node *m_node; ///< How far the path leads without an alias or merge key.
    size_t m_depth = 0; ///< The number of steps to `m_node`.
};

Splicer::Splicer(const Tree &tree, const Node &root, const Edit &edit)
    : m_tree(tree)
    , m_text(viewOf(tree.text()))
    , m_root(root)
    , m_edit(edit)
    , m_node(&root)
{
    const size_t steps = edit.path.size() - (edit.changesMembers() ? 1 : 0);
    for (; m_depth < steps; ++m_depth) {
        const Node *child = writtenChild(*m_node, edit.path[m_depth]);
        if (!child)
            break;
        m_node = child;
    }
}

Result<Tree> Splicer::apply(const Value &expected) const
{
    for (const QByteArray &text : proposals()) {
        Result<Tree> result = Tree::parse(text, m_tree.dialect());
        if (result && confirms(*result, expected))
            return result;
    }
    return fail(refusal());
}

/// Texts that may mean what the edit asks for, the most natural first.
QByteArrayList Splicer::proposals() const
{
    QByteArrayList texts;
    const bool isAtSubject = m_depth == m_edit.path.size();
    if (const auto patch = isAtSubject ? patchWrapped(m_text, *m_node, m_edit.value) : std::nullopt)
        texts << spliced(m_tree.text(), {*patch});
    const Layout layout = Layout::of(m_tree, m_root);
    for (const bool isCautious : {false, true}) {
        const Writer writer(layout, lineBreakNear(m_text, m_node->range.begin), isCautious);
        if (m_edit.action == Action::Reorder && isAtSubject && m_node->isList() && !isCautious)
            texts << spliced(m_tree.text(),
                             CollectionSplicer(m_text, writer, *m_node).reorder(m_edit.order));
        const std::optional<Splices> splices = propose(writer);
        if (splices && m_edit.removesComments)
            texts << spliced(m_tree.text(), *splices);
        else if (splices)
            texts << splicedKeepingComments(m_tree, *splices);
    }
    return texts;
}

std::optional<Splices> Splicer::propose(const Writer &writer) const
{
    const bool mayMerge = !writer.isCautious();
    if (m_depth == m_edit.path.size() || !(m_node->isMap() || m_node->isList()))
        return replaceValue(m_text, writer, *m_node,
                            standIn(m_node->resolved(), m_depth, mayMerge));
    if (atLastStep(m_depth) && m_edit.changesMembers())
        return proposeForMember(writer);

    const auto &key = std::get<std::string>(m_edit.path[m_depth]);
    return CollectionSplicer(m_text, writer, *m_node)
        .appendPair(key, standIn((*m_node)[key], m_depth + 1, mayMerge));
}

std::optional<Splices> Splicer::proposeForMember(const Writer &writer) const
{
    const CollectionSplicer collection(m_text, writer, *m_node);
    if (m_edit.action == Action::Insert)
        return collection.insertItems(std::get<qsizetype>(m_edit.path.back()), m_edit.value.items);

    const Node *value = writtenChild(*m_node, m_edit.path.back());
    if (!value)
        return std::nullopt;
    const qsizetype index = memberIndex(*value);
    if (m_edit.action == Action::Remove)
        return collection.remove(index, m_edit.count);

    const Node &key = *m_node->children[2 * index];
    return Splices{
        {key.range, writer.key(m_edit.value.text, m_node->style == Style::Flow, key.style)}};
}

/// What to write instead of `shared`, which the path reaches after `depth` steps. A map with an
/// anchor is merged in, so that its other keys go on following the original; all else is copied.
Value Splicer::standIn(const Node &shared, size_t depth, bool mayMerge) const
{
    const bool changesOneValue =
        depth < m_edit.path.size() && (!atLastStep(depth) || !m_edit.changesMembers());
    if (!mayMerge || !changesOneValue || !shared.isMap() || shared.anchor.empty())
        return *m_edit.outcome(shared, depth);

    const auto &key = std::get<std::string>(m_edit.path[depth]);
    Value merged = Value::map({{"<<", {Value::Kind::Alias, std::string(shared.anchor)}},
                               {key, standIn(shared[key], depth + 1, true)}});
    merged.origin = &shared;
    return merged;
}

bool Splicer::confirms(const Tree &result, const Value &expected) const
{
    const auto before = m_tree.documents();
    const auto after = result.documents();
    if (before.size() != after.size() || result.flaws().size() > m_tree.flaws().size())
        return false;
    for (size_t i = 0; i < before.size(); ++i) {
        if (!(i == m_edit.document ? expected.matches(*after[i])
                                   : sameMeaning(*before[i], *after[i])))
            return false;
    }
    return true;
}

Error Splicer::refusal() const
{
    const Node &subject = m_root.at(m_edit.path);
    const TextRange range = subject.exists() ? subject.range : m_node->range;
    for (const Node *alias : m_tree.aliases()) {
        if (!encloses(*alias->target, *m_node) && !encloses(subject, *alias->target))
            continue;
        return {"edit-shared"_L1,
                Tr::tr("This value is shared: line %1 uses it through *%2, and would change too. "
                       "Edit it in the YAML text.")
                    .arg(LineCounter(m_text).at(alias->range.begin).line)
                    .arg(toQString(alias->text)),
                range};
    }
    if (const Node *merge = m_node->isMap() ? writtenChild(*m_node, "<<") : nullptr) {
        return {"edit-shared"_L1,
                Tr::tr("The merge key (<<) supplies this key, so it cannot be taken away here. "
                       "Edit it in the YAML text."),
                merge->range};
    }
    return {"edit-unsafe"_L1,
            Tr::tr("This cannot be changed without disturbing the text around it. Edit it in the "
                   "YAML text."),
            range};
}

/// Appends the first value to a text that is empty or all comments.
Result<Tree> startDocument(const Tree &tree, const Value &value)
{
    const std::string_view text = viewOf(tree.text());
    const Writer writer(Layout(), lineBreakNear(text, 0), false);
    QByteArray result = tree.text();
    if (!text.empty() && !isLineBreak(text.back()))
        result += writer.newLine(0);
    for (size_t i = 0; i < value.items.size(); ++i) {
        result += value.keys.empty() ? writer.item(value.items[i], 0)
                                     : writer.pair(value.keys[i], value.items[i], 0);
        result += writer.newLine(0);
    }
    return Tree::parse(result, tree.dialect());
}

} // namespace

Result<Tree> apply(const Tree &tree, const Edit &edit)
{
    const auto documents = tree.documents();
    Q_ASSERT(edit.document == 0 || edit.document < documents.size());
    const Node &root = documents.empty() ? Node::absent() : *documents[edit.document];
    const Result<Value> expected = edit.outcome(root);
    if (!expected)
        return fail(expected.error());
    if (!root.exists())
        return startDocument(tree, *expected);
    if (expected->matches(root))
        return tree;
    return Splicer(tree, root, edit).apply(*expected);
}

Result<Tree> applyAll(const Tree &tree, const std::vector<Edit> &edits)
{
    Result<Tree> result = tree;
    for (const Edit &edit : edits) {
        result = apply(*result, edit);
        if (!result) {
            // The error's range would refer to a text that the caller never sees.
            const Result<Tree> alone = apply(tree, edit);
            return fail(alone ? Error{result.error().code, result.error().message} : alone.error());
        }
    }
    return result;
}

} // namespace jobsmith::yaml
