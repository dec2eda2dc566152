#pragma once

#include "core/Result.h"

#include <QJsonObject>

namespace jobsmith {

/// A small versioned file that only its owner can read, and that other processes use too.
class JsonFile
{
public:
    using Change = std::function<Result<>(QJsonObject &)>;

    JsonFile(QString path, int version);

    const QString &path() const { return m_path; }
    /// A file that is not there is empty. One that is damaged or from a newer release fails.
    [[nodiscard]] Result<QJsonObject> read() const;
    /// Reads, changes and writes under a lock. What cannot be read is left as it is.
    [[nodiscard]] Result<> update(const Change &change) const;
    /// Overwrites the file whatever its state, which suits a cache.
    [[nodiscard]] Result<> replace(QJsonObject content) const;

private:
    QString m_path;
    int m_version;
};

} // namespace jobsmith
