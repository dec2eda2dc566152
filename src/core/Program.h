#pragma once

#include <QStringList>
#include <chrono>
#include <functional>

class QObject;

namespace jobsmith {

/// A short run of another program, without a shell.
struct Program
{
    struct Outcome
    {
        bool hasStarted = false;
        QByteArray output = {};
        QByteArray errors = {};
    };

    QString name;
    QStringList arguments;
    QByteArray input = {};
    std::chrono::seconds timeLimit{30};

    /// The program is killed at its time limit, or when `context` is destroyed.
    void run(QObject *context, const std::function<void(const Outcome &)> &done) const;
};

} // namespace jobsmith
