#pragma once

#include <QFile>
#include <QStringList>

namespace jobsmith::local {

/// A run's hold on some of this computer's GPUs: locks on bytes of a file, which the kernel drops
/// with this object or with its process.
class GpuHold
{
public:
    /// More than there are cannot be wanted.
    GpuHold(const QString &dataFolder, QStringList all, qsizetype wanted);

    /// Takes as many as are wanted, or none.
    bool tryToTake();
    /// The GPUs that it holds, or else the first ones, which another run may be using.
    QStringList ids() const;

private:
    bool setLock(short type, qint64 start, qint64 length);

    QFile m_file;
    QStringList m_all;
    qsizetype m_wanted;
    QStringList m_held;
};

} // namespace jobsmith::local
