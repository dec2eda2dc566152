#pragma once

// All JSON that commands print. Scripts depend on it: add fields, but change and remove none.

#include "formats/Format.h"
#include "runs/Run.h"

namespace jobsmith::cli {

/// What `validate` found in one file.
struct Findings
{
    QString file;
    QString format; ///< Empty if the file could not be read.
    QList<Diagnostic> diagnostics;

    bool isValid() const;
};

QByteArray toJson(const QList<Findings> &files);
QByteArray toJson(const Format &format, const QList<Job> &jobs);
QByteArray toJson(const Run &run);
QByteArray toJson(const QList<Run> &runs);

} // namespace jobsmith::cli
