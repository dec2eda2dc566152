#include "targets/local/Hardware.h"

#include "core/Tr.h"

#include <QDir>
#include <QRegularExpression>
#include <QThread>

#include <cmath>
#include <pwd.h>
#include <unistd.h>

namespace jobsmith::local {

Capacity measureHardware()
{
    QFile file(u"/proc/meminfo"_s);
    if (!file.open(QIODevice::ReadOnly))
        return {.problem = Tr::tr("This computer does not tell its memory."), .reserves = false};
    const QString table = QString::fromLatin1(file.readAll());
    const auto megabytes = [&](const QString &row) {
        const QRegularExpression kilobytes(row + uR"(:\s*(\d+))"_s);
        return std::floor(kilobytes.match(table).captured(1).toDouble() / 1024);
    };
    const Resources total{
        double(QDir(u"/dev"_s).entryList({u"nvidia[0-9]*"_s}, QDir::System).size()),
        double(QThread::idealThreadCount()), megabytes(u"MemTotal"_s)};
    const QString name = Tr::tr("this computer");
    return {.updated = QDateTime::currentDateTimeUtc(),
            .queues = {{name, total, {.memoryMB = total.memoryMB - megabytes(u"MemAvailable"_s)}}},
            .defaultQueue = name,
            .reserves = false};
}

QString userName()
{
    const passwd *entry = ::getpwuid(::getuid());
    return entry ? QString::fromLocal8Bit(entry->pw_name) : u"user"_s;
}

} // namespace jobsmith::local
