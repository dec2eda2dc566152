#include "code/Diff.h"

#include "code/LibGit.h"
#include "core/Lines.h"
#include "core/Text.h"

namespace jobsmith {
namespace {

int addHunk(const git_diff_delta * /*delta*/, const git_diff_hunk *hunk, void *diff)
{
    // A hunk that only adds has the number of the line before it.
    const int line = hunk->old_start + (hunk->old_lines == 0 ? 1 : 0);
    *static_cast<QByteArray *>(diff) += "@@ " + QByteArray::number(line) + '\n';
    return 0;
}

int addLine(const git_diff_delta * /*delta*/, const git_diff_hunk * /*hunk*/,
            const git_diff_line *line, void *diff)
{
    if (line->origin != GIT_DIFF_LINE_ADDITION && line->origin != GIT_DIFF_LINE_DELETION)
        return 0;
    for (const std::string_view part : splitLines({line->content, line->content_len}))
        *static_cast<QByteArray *>(diff) +=
            line->origin + toBytes(part.substr(0, part.find_first_of("\r\n"))) + '\n';
    return 0;
}

} // namespace

QByteArray lineDiff(const QByteArray &before, const QByteArray &after)
{
    git::initialize();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT;
    options.context_lines = 0;
    QByteArray diff;
    git_diff_buffers(before.constData(), before.size(), nullptr, after.constData(), after.size(),
                     nullptr, &options, nullptr, nullptr, addHunk, addLine, &diff);
    return diff;
}

} // namespace jobsmith
