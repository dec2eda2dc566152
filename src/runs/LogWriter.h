#pragma once

#include "core/Result.h"
#include "runs/SecretMasker.h"

#include <QFile>

namespace jobsmith {

/// Appends to the stored log of one task. Secrets are masked before they reach the disk.
class LogWriter
{
public:
    LogWriter(const QString &path, SecretMasker masker);

    /// What cannot be written is dropped; later output is tried again.
    [[nodiscard]] Result<> append(const QByteArray &output);
    /// Writes what the masker holds back. Call it whenever the task's output has ended.
    [[nodiscard]] Result<> flush();
    /// A line of Jobsmith's own.
    [[nodiscard]] Result<> note(const QString &text);

private:
    Result<> write(const QByteArray &bytes);

    QFile m_file;
    SecretMasker m_masker;
    bool m_isAtLineStart = true;
};

} // namespace jobsmith
