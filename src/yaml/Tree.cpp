#include "yaml/Tree.h"

#include "core/Lines.h"
#include "yaml/TreeBuilder.h"

#include <algorithm>

namespace jobsmith::yaml {
namespace {

/// libyaml refuses tabs before a comment, on an otherwise empty line and after a dash, although
/// YAML and the servers allow them. Turns those at `offset` into spaces; false if there are none.
bool replaceHarmlessTabs(QByteArray &input, qsizetype offset)
{
    const std::string_view text = viewOf(input);
    if (offset >= input.size() || text[offset] != '\t')
        return false;
    const qsizetype next = skipBlanks(text, offset);
    const bool nothingFollows = next == lineEnd(text, next) || text[next] == '#';
    if (!nothingFollows && trimmed(slice(text, {lineStart(text, offset), offset})) != "-")
        return false;
    std::fill(input.begin() + offset, input.begin() + next, ' ');
    return true;
}

/// JSON spells a character past U+FFFF as two escapes, which libyaml refuses. Writes out those at
/// `offset`; false if there are none.
bool joinSurrogateEscapes(QByteArray &input, qsizetype offset)
{
    constexpr qsizetype escapeSize = 6;
    const qsizetype begin = input.lastIndexOf("\\u", offset);
    if (begin < 0 || offset - begin >= escapeSize || input.mid(begin + escapeSize, 2) != "\\u")
        return false;
    const auto unitAt = [&](qsizetype at) {
        return QChar(input.mid(at + 2, 4).toUShort(nullptr, 16));
    };
    const QString pair = QString(unitAt(begin)) + unitAt(begin + escapeSize);
    if (!pair[0].isHighSurrogate() || !pair[1].isLowSurrogate())
        return false;
    input.replace(begin, 2 * escapeSize, pair.toUtf8() + toBytes(padding));
    return true;
}

} // namespace

Tree::Tree(std::shared_ptr<const TreeData> data)
    : m_data(std::move(data))
{
}

Result<Tree> Tree::parse(const QByteArray &text, Dialect dialect)
{
    QByteArray input = text;
    // Each repair means reading again, so their number is bounded by the bytes read.
    for (qint64 bytesRead = 0;; bytesRead += text.size()) {
        auto data = std::make_shared<TreeData>();
        data->text = text;
        data->dialect = dialect;
        const Result<> built = buildTree(*data, viewOf(input));
        if (built)
            return Tree(std::move(data));
        const qsizetype offset = built.error().range->begin;
        if (bytesRead > maxExpandedBytes
            || !(replaceHarmlessTabs(input, offset) || joinSurrogateEscapes(input, offset)))
            return fail(built.error());
    }
}

const QByteArray &Tree::text() const
{
    return m_data->text;
}

std::string_view Tree::source(const Node &node) const
{
    return slice(viewOf(m_data->text), node.range);
}

Dialect Tree::dialect() const
{
    return m_data->dialect;
}

std::span<const Node *const> Tree::documents() const
{
    return m_data->documents;
}

const Node &Tree::documentAt(qsizetype offset) const
{
    const auto after = std::ranges::upper_bound(m_data->documents, offset, {},
                                                [](const Node *each) { return each->range.begin; });
    return after == m_data->documents.begin() ? root() : **std::prev(after);
}

const Node &Tree::root() const
{
    return m_data->documents.empty() ? Node::absent() : *m_data->documents.front();
}

std::span<const Node *const> Tree::aliases() const
{
    return m_data->aliases;
}

const QList<Error> &Tree::flaws() const
{
    return m_data->flaws;
}

} // namespace jobsmith::yaml
