#pragma once

#include "core/Result.h"

#include <QDateTime>
#include <QLockFile>

namespace jobsmith {

/// A file that stands for a send until that is known to be whole, with a lock for as long as some
/// process is seeing to it. One that is left without its lock tells of an interruption.
class SendMarker
{
public:
    /// `id` is that of the pending send, and later of its run.
    SendMarker(const QString &dataFolder, const QString &id);

    static QStringList idsIn(const QString &dataFolder);

    [[nodiscard]] Result<> create();
    /// False while its sender, or another process, is at work.
    bool takeOver();
    QDateTime created() const;
    void remove();

private:
    QString m_path;
    QLockFile m_lock;
};

} // namespace jobsmith
