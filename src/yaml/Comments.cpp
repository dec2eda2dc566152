#include "yaml/Comments.h"

#include "core/Lines.h"

namespace jobsmith::yaml {
namespace {

/// Looks for comments in the gaps between scalars, where a # can be nothing else.
class CommentFinder
{
public:
    explicit CommentFinder(std::string_view text)
        : m_text(text)
    {
    }

    QList<TextRange> found;

    void visit(const Node &node)
    {
        skip(node.properties);
        if (node.isBlockScalar())
            skip({lineEnd(m_text, node.range.begin), node.range.end});
        else if (!node.isMap() && !node.isList())
            skip(node.range);
        for (const Node *child : node.children)
            visit(*child);
    }

    void searchUpTo(qsizetype end)
    {
        for (size_t at = 0; (at = m_text.substr(0, end).find('#', m_searched)) != nowhere;) {
            m_searched = lineEnd(m_text, qsizetype(at));
            found.append({qsizetype(at), m_searched});
        }
    }

private:
    void skip(TextRange content)
    {
        searchUpTo(content.begin);
        m_searched = std::max(m_searched, content.end);
    }

    std::string_view m_text;
    qsizetype m_searched = 0;
};

/// The comments that one splice deletes.
struct DeletedComments
{
    QByteArrayList comments;
    QByteArray indentation;
    TextRange place;   ///< Of the splice's own text, in the new text.
    bool belongsBelow; ///< The splice starts at the end of a line that stays.
};

QList<DeletedComments> findDeleted(const Tree &tree, const Splices &splices)
{
    const std::string_view text = viewOf(tree.text());
    if (std::ranges::none_of(splices, [&](const Splice &splice) {
            return contains(slice(text, splice.range), "#");
        }))
        return {};

    const QList<TextRange> all = commentsOf(tree);
    QList<DeletedComments> deleted;
    qsizetype shift = 0;
    for (const auto &[range, replacement] : splices) {
        QByteArrayList own;
        for (auto comment = std::ranges::lower_bound(all, range.begin, {}, &TextRange::begin);
             comment != all.end() && comment->begin < range.end; ++comment)
            own << toBytes(slice(text, *comment));
        if (!own.isEmpty()) {
            const bool belongsBelow = isLineBreak(text[range.begin]);
            const qsizetype line =
                belongsBelow ? nextLineStart(text, range.begin) : lineStart(text, range.begin);
            deleted.append({own,
                            toBytes(slice(text, {line, skipBlanks(text, line)})),
                            {range.begin + shift, range.begin + shift + replacement.size()},
                            belongsBelow});
        }
        shift += replacement.size() - range.size();
    }
    return deleted;
}

Splice putBack(std::string_view text, const DeletedComments &deleted, bool isIndented, bool isBelow)
{
    const QByteArray lineBreak = toBytes(lineBreakNear(text, deleted.place.begin));
    const QByteArray indentation = isIndented ? deleted.indentation : QByteArray();
    const QByteArray lines = indentation + deleted.comments.join(lineBreak + indentation);
    const qsizetype at =
        isBelow ? lineEnd(text, deleted.place.end) : lineStart(text, deleted.place.begin);
    return {{at, at}, isBelow ? lineBreak + lines : lines + lineBreak};
}

} // namespace

QList<TextRange> commentsOf(const Tree &tree)
{
    CommentFinder finder(viewOf(tree.text()));
    for (const Node *document : tree.documents())
        finder.visit(*document);
    finder.searchUpTo(tree.text().size());
    return finder.found;
}

QByteArrayList splicedKeepingComments(const Tree &tree, const Splices &splices)
{
    const QByteArray text = spliced(tree.text(), splices);
    const QList<DeletedComments> deleted = findDeleted(tree, splices);
    if (deleted.isEmpty())
        return {text};

    QByteArrayList versions;
    for (const bool swapsSides : {false, true}) {
        for (const bool isIndented : {true, false}) {
            Splices insertions;
            for (const DeletedComments &each : deleted)
                insertions << putBack(viewOf(text), each, isIndented,
                                      each.belongsBelow != swapsSides);
            std::ranges::stable_sort(insertions, {},
                                     [](const Splice &splice) { return splice.range.begin; });
            versions << spliced(text, insertions);
        }
    }
    return versions;
}

} // namespace jobsmith::yaml
