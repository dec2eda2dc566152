#include "formats/openpai/v1/Comments.h"

#include "core/Lines.h"
#include "core/Splice.h"

namespace jobsmith::openpai::v1 {
namespace {

/// A comment speaks of the key before it on its line, or else of the next if there is one.
yaml::Path destinationOf(TextRange comment, std::string_view oldText,
                         const Destinations &destinations)
{
    const auto next = destinations.lower_bound(comment.begin);
    if (trimmed(oldText.substr(0, comment.begin)).empty())
        return {};
    const bool trails = next == destinations.end()
                        || (next != destinations.begin()
                            && std::prev(next)->first >= lineStart(oldText, comment.begin));
    return (trails ? std::prev(next) : next)->second;
}

/// Where the key or item at `path` starts, or the nearest above it that is there.
qsizetype startOf(const yaml::Node &root, yaml::Path path)
{
    while (!root.at(path).exists())
        path = path.parent();
    const auto *key = path.empty() ? nullptr : std::get_if<std::string>(&path.back());
    return (key ? *root.at(path.parent()).findEntry(*key)->key : root.at(path)).range.begin;
}

} // namespace

QByteArray withComments(const yaml::Tree &job, const LenientJson &old,
                        const Destinations &destinations)
{
    const std::string_view text = viewOf(job.text());
    std::map<qsizetype, QByteArray> byLine;
    for (const auto &[range, lines] : old.comments) {
        const qsizetype start = lineStart(
            text, startOf(job.root(), destinationOf(range, viewOf(old.tree.text()), destinations)));
        for (const QString &line : lines)
            byLine[start] +=
                QByteArray(skipBlanks(text, start) - start, ' ') + "# " + line.toUtf8() + '\n';
    }
    Splices splices;
    for (const auto &[start, comments] : byLine)
        splices.append({{start, start}, comments});
    QByteArray commented = spliced(job.text(), splices);
    // Below a block scalar, a line can be taken for more of its text.
    const Result<yaml::Tree> read = yaml::Tree::parse(commented, job.dialect());
    if (read && sameMeaning(read->root(), job.root()))
        return commented;
    QByteArray all;
    for (const Splice &splice : std::as_const(splices))
        all += splice.text;
    return all + job.text();
}

} // namespace jobsmith::openpai::v1
