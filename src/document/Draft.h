#pragma once

#include "document/JobDocument.h"
#include "formats/Redaction.h"

namespace jobsmith {

/// Unsaved work as it is stored: without secret values.
struct Draft
{
    Redaction content;
    Encoding encoding;
    QString path;         ///< Empty for a document that was never saved.
    QByteArray savedHash; ///< Tells whether the file has changed since.

    static Draft of(const JobDocument &document);
    /// Secrets come back from the file on disk, as far as it has them.
    std::unique_ptr<JobDocument> restore() const;

    QByteArray toJson() const;
    /// Nothing for a damaged draft, or one of a later format.
    static std::optional<Draft> fromJson(const QByteArray &json);
};

} // namespace jobsmith
