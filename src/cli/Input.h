#pragma once

#include "cli/Session.h"
#include "document/Encoding.h"
#include "formats/Import.h"

namespace jobsmith::cli {

/// A job file that a command was given.
struct Input
{
    QString name; ///< What messages call it.
    Encoding encoding;
    JobFile file;
    const Importer *importer = nullptr; ///< Set if `file` was converted from what was given.
    QList<Diagnostic> importReport = {};

    /// Reads `path`, or stdin for "-", in the format that --format names. Errors do not name it.
    /// An old format is converted; if that fails, the input has the reason as its one problem.
    [[nodiscard]] static Result<Input> read(const Session &session, const QString &path);
    /// Reads FILE, and fails unless it is YAML. Errors name it.
    [[nodiscard]] static Result<Input> readParsable(const Session &session);

    QString formatId() const;
    /// With their places in what was given. Those of a converted text have none, and say 1:1.
    QList<Diagnostic> problems() const;
    void tellOfProblems() const;

    /// The job that --job names, or the only one.
    [[nodiscard]] Result<qsizetype> chosenJob(const Session &session) const;
    /// `error` with the name of the file and the place in it, where it has one.
    Error located(Error error) const;
};

/// FILE:LINE:COL: error|warning: message
QString diagnosticLine(const QString &fileName, const Diagnostic &diagnostic);

/// `own`, followed by --format and --job.
QList<Parameter> withInputParameters(QList<Parameter> own);

} // namespace jobsmith::cli
