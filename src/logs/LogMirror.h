#pragma once

#include "core/Result.h"

namespace jobsmith {

/// The stored copy of a log that grows elsewhere. Several processes may extend it at once, and a
/// crash in the middle leaves neither a gap nor a repeat.
class LogMirror
{
public:
    /// How far the copy has come.
    struct Mark
    {
        qint64 offset = 0;      ///< In the original.
        QByteArray digest = {}; ///< Of the bytes before `offset`, by which to know it again.
        bool isComplete = false;
        qint64 storedSize = 0; ///< Of the copy, in which secrets are masked.

        bool operator==(const Mark &) const = default;
    };

    explicit LogMirror(QString path);

    /// A line of Jobsmith's own, for a copy.
    static QByteArray note(const QString &text);

    Mark mark() const;
    /// Adds `text` and moves on to `next`. Does nothing if the mark is no longer `from`, because
    /// another process has been quicker; the value says whether it did.
    [[nodiscard]] Result<bool> append(const Mark &from, const QByteArray &text, Mark next) const;
    /// The copy has been shortened on purpose, and is not to be fetched again.
    [[nodiscard]] Result<> acceptSize(qint64 storedSize) const;

private:
    QString m_path;
};

} // namespace jobsmith
