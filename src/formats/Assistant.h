#pragma once

// Completion and hover help, for a job file and for the commands of one role.

#include "formats/JobFile.h"

namespace jobsmith {

/// What could stand in place of `range`, the likeliest first.
struct Proposals
{
    TextRange range;
    QList<Choice> choices;
};

struct Assistant
{
    enum class Initiative {
        Typing, ///< Only what goes on from a start that the user has made.
        Asked,
    };

    JobFile known;             ///< The latest version of the file that could be read.
    QList<Choice> images = {}; ///< To propose where an image belongs.
    QString user = {};
    qsizetype job = 0; ///< The one whose roles are meant.

    /// `text` is the whole file, valid or not.
    Proposals proposeInFile(std::string_view text, qsizetype caret, Initiative initiative) const;
    Proposals proposeInScript(std::string_view script, qsizetype caret, qsizetype role,
                              Initiative initiative) const;

    /// On the text of `known`. Both are empty where there is nothing to say.
    QString helpInFile(qsizetype offset) const;
    QString helpInScript(std::string_view script, qsizetype offset, qsizetype role) const;
};

} // namespace jobsmith
