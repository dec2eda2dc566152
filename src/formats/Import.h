#pragma once

#include "core/Result.h"
#include "job/Diagnostic.h"

namespace jobsmith {

/// A job in a format that is only read, written anew in one that is current.
struct Import
{
    QByteArray text;
    /// What was changed or left out, as warnings with their places in the original.
    QList<Diagnostic> report;
    bool needsAttention = false; ///< The report asks for something, or tells of a loss.
};

struct Importer
{
    QString id;    ///< As `--format` spells it.
    QString title; ///< What such a file is, as in "an old JSON job".
    /// Goes by the look of the text, so that a broken file is recognised too.
    bool (*recognizes)(const QByteArray &text);
    Result<Import> (*convert)(const QByteArray &text);
};

} // namespace jobsmith
