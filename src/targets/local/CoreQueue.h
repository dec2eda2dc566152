#pragma once

#include <QFile>
#include <QTimer>

#include <functional>

namespace jobsmith::local {

/// A run's place in the line for this computer's cores, and then its hold on some of them. Both are
/// locks on bytes of one file, which the kernel drops with this object or with its process.
class CoreQueue : public QObject
{
    Q_OBJECT

public:
    /// Joins the line. More than `cores` cannot be wanted.
    CoreQueue(const QString &dataFolder, int cores, int wanted, QObject *parent = nullptr);

    /// Something else that the run needs at the same moment. `take` takes all of it or nothing.
    void alsoWaitFor(std::function<bool()> take) { m_takeRest = std::move(take); }
    /// Takes the cores if they are free and nobody is ahead.
    bool tryToTake();
    /// Tries until it has them.
    void wait();

signals:
    void taken();

private:
    bool setLock(short type, qint64 start, qint64 length);

    QFile m_file;
    int m_cores;
    int m_wanted;
    qint64 m_place;
    std::function<bool()> m_takeRest = [] { return true; };
    QTimer m_timer;
};

} // namespace jobsmith::local
