#pragma once

#include "core/Result.h"
#include "logs/LogFile.h"
#include "logs/SecretMasker.h"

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
    /// Ends an attempt with a line of Jobsmith's own, and notes where the next one starts.
    [[nodiscard]] Result<> startAgain(const QString &why);

    /// The part of each attempt, the earliest first.
    static QList<LogSpan> attemptsIn(const QString &path);
    /// For a log whose offsets have changed.
    static void forgetAttempts(const QString &path);

private:
    Result<> write(const QByteArray &bytes);

    QFile m_file;
    SecretMasker m_masker;
    bool m_isAtLineStart = true;
};

} // namespace jobsmith
