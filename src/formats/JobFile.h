#pragma once

#include "formats/Format.h"

namespace jobsmith {

constexpr qsizetype maxJobFileBytes = qsizetype(8) << 20;

/// The error for a text past maxJobFileBytes.
Error fileTooLarge();

/// A text and all that was read from it: an immutable value, cheap to copy.
class JobFile
{
public:
    /// Never fails: what keeps the text from being read is among its diagnostics.
    /// Without `format`, the format is detected.
    static JobFile read(const QByteArray &text, const Format *format = nullptr);

    const QByteArray &text() const { return m_text; }
    const Format &format() const { return *m_format; }
    /// Whether the text is YAML, with or without other errors. If not, it has no tree and no jobs.
    bool isReadable() const { return m_tree.has_value(); }
    const yaml::Tree &tree() const { return *m_tree; }
    const QList<Job> &jobs() const { return m_jobs; }

    const QList<Diagnostic> &diagnostics() const { return m_diagnostics; }
    /// Null in a file without errors.
    const Diagnostic *firstError() const;

    QString fieldText(const FieldRef &field) const;
    QList<Secret> secrets() const;

    /// The file after the smallest change of its text that makes `edit`.
    [[nodiscard]] Result<JobFile> edited(const JobEdit &edit) const;

private:
    JobFile(QByteArray text, const Format &format, const Result<yaml::Tree> &tree);

    bool has(const FieldRef &field) const;

    QByteArray m_text;
    const Format *m_format;
    std::optional<yaml::Tree> m_tree;
    QList<Job> m_jobs;
    QList<Diagnostic> m_diagnostics;
};

} // namespace jobsmith
