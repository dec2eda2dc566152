#include "targets/local/Hardware.h"

#include "core/Tr.h"

#include <QDir>
#include <QRegularExpression>
#include <QThread>

#include <cmath>
#include <pwd.h>
#include <unistd.h>

namespace jobsmith::local {

QStringList gpuIds()
{
    qsizetype count =
        QDir(u"/dev"_s).entryList({u"nvidia[0-9]*"_s}, QDir::System | QDir::Files).size();
    // WSL 2 has one device for all GPUs, and has CUDA's library only if one of them is NVIDIA's.
    if (count == 0 && QFileInfo::exists(u"/dev/dxg"_s)
        && QFileInfo::exists(u"/usr/lib/wsl/lib/libcuda.so.1"_s))
        count = 1;
    if (count > 0 && qEnvironmentVariableIsSet("CUDA_VISIBLE_DEVICES")) {
        QStringList chosen =
            qEnvironmentVariable("CUDA_VISIBLE_DEVICES").split(u',', Qt::SkipEmptyParts);
        chosen.removeAll(u"-1"_s);
        return chosen;
    }
    QStringList ids;
    while (ids.size() < count)
        ids << QString::number(ids.size());
    return ids;
}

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
    const Resources total{double(gpuIds().size()), double(QThread::idealThreadCount()),
                          megabytes(u"MemTotal"_s)};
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
