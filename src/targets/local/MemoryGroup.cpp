#include "targets/local/MemoryGroup.h"

#include "core/Text.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QUuid>

#include <fcntl.h>
#include <unistd.h>

namespace jobsmith::local {
namespace {

QString kernelFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// This process's group, if groups below it get the memory controller.
QString parentGroup()
{
    static const QRegularExpression versionOne(uR"(^\d+:memory:(.*))"_s,
                                               QRegularExpression::MultilineOption);
    static const QRegularExpression versionTwo(uR"(^0::(.*))"_s,
                                               QRegularExpression::MultilineOption);
    const QString groups = kernelFile(u"/proc/self/cgroup"_s);
    if (const QRegularExpressionMatch own = versionOne.match(groups); own.hasMatch())
        return "/sys/fs/cgroup/memory"_L1 + own.captured(1);
    const QString folder = "/sys/fs/cgroup"_L1 + versionTwo.match(groups).captured(1);
    return kernelFile(folder + "/cgroup.subtree_control"_L1).contains("memory"_L1) ? folder
                                                                                   : QString();
}

/// A supervisor that is killed leaves its groups. One that has processes cannot be removed.
void removeAbandonedGroups(const QDir &parent)
{
    for (const QFileInfo &group : parent.entryInfoList({u"jobsmith-*"_s}, QDir::Dirs)) {
        if (!QFileInfo::exists("/proc/"_L1 + group.fileName().section(u'-', 1, 1)))
            parent.rmdir(group.fileName());
    }
}

} // namespace

bool MemoryGroup::canBeMade()
{
    return ::access(QFile::encodeName(parentGroup()).constData(), W_OK) == 0;
}

MemoryGroup::MemoryGroup(qint64 megabytes)
    : m_folder(parentGroup() + u"/jobsmith-%1-"_s.arg(::getpid())
               + QUuid::createUuid().toString(QUuid::Id128))
    , m_membersFile(QFile::encodeName(m_folder + "/cgroup.procs"_L1))
{
    removeAbandonedGroups(parentGroup());
    QDir().mkdir(m_folder);
    // Each version of control groups has two of these files.
    const qint64 bytes = megabytes << 20;
    for (const auto &[name, value] : {std::pair("memory.limit_in_bytes"_L1, bytes),
                                      {"memory.memsw.limit_in_bytes"_L1, bytes},
                                      {"memory.max"_L1, bytes},
                                      {"memory.swap.max"_L1, 0}}) {
        if (QFile file(m_folder + u'/' + name);
            file.open(QIODevice::WriteOnly | QIODevice::ExistingOnly))
            file.write(QByteArray::number(value));
    }
}

MemoryGroup::~MemoryGroup()
{
    QDir().rmdir(m_folder);
}

void MemoryGroup::join() const
{
    const int handle = ::open(m_membersFile.constData(), O_WRONLY | O_CLOEXEC);
    std::ignore = ::write(handle, "0", 1);
    ::close(handle);
}

bool MemoryGroup::hasKilled() const
{
    static const QRegularExpression kills(uR"(\boom_kill [1-9])"_s);
    return QString(kernelFile(m_folder + "/memory.oom_control"_L1)
                   + kernelFile(m_folder + "/memory.events"_L1))
        .contains(kills);
}

QStringList scopeArguments(qint64 megabytes)
{
    return {u"--property=MemoryMax=%1M"_s.arg(megabytes), u"--property=MemorySwapMax=0"_s, u"--"_s};
}

} // namespace jobsmith::local
