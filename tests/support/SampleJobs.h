#pragma once

#include <QByteArrayList>

namespace jobsmith::test {

/// A role of one instance. `extra` holds further keys, each on its own line and unindented.
QByteArray role(const QByteArray &name, const QByteArrayList &commands,
                const QByteArray &extra = {}, int instances = 1);

/// A valid job named "sample". `roles` start on line 7, and `extra` follows them.
QByteArray job(const QByteArray &roles = role("main", {"echo hi"}), const QByteArray &extra = {});

/// A job whose one role has this command.
QByteArray jobRunning(const QByteArray &command, const QByteArray &extra = {});

/// A job whose one role asks for this much.
QByteArray sizedJob(int instances, int gpu, int cpu = 1, int memoryMB = 512,
                    const QByteArray &extra = {});

/// A job of 20 lines for each role, with parameters and comments.
QByteArray largeJob(int roleCount);

} // namespace jobsmith::test
