#include "targets/local/Container.h"

#include "core/Text.h"

#include <QFileInfo>

namespace jobsmith::local {
namespace {

/// The value of --mount is a line of CSV.
QString bindMount(QString source, QString target)
{
    return uR"(type=bind,"source=%1","target=%2")"_s.arg(source.replace(u'"', uR"("")"_s),
                                                         target.replace(u'"', uR"("")"_s));
}

} // namespace

CommandLine inContainer(const QString &engine, const TaskPlace &place,
                        const QStringList &bashArguments)
{
    // The engine's own log would keep the output with its secrets unmasked.
    QStringList arguments{u"run"_s,
                          u"--rm"_s,
                          u"--interactive"_s,
                          u"--log-driver=none"_s,
                          u"--network=host"_s,
                          u"--entrypoint=/bin/bash"_s,
                          "--name="_L1 + place.name,
                          u"--shm-size=%1m"_s.arg(place.role.grantedShmMB())};
    if (!place.workFolder.isEmpty())
        arguments << "--mount="_L1 + bindMount(place.workFolder, u"/work"_s)
                  << u"--workdir=/work"_s;
    else if (!place.launch.workFolder.isEmpty())
        arguments << "--workdir="_L1 + place.launch.workFolder;
    for (const auto &[source, target, isReadOnly] : place.mounts)
        arguments << "--mount="_L1 + bindMount(source, target)
                         + (isReadOnly ? ",readonly"_L1 : ""_L1);
    if (place.role.gpu > 0 && QFileInfo::exists(u"/dev/nvidiactl"_s))
        arguments << (engine == "podman"_L1 ? u"--device=nvidia.com/gpu=all"_s : u"--gpus=all"_s);
    return {engine, arguments << u"--"_s << place.role.image << bashArguments};
}

CommandLine containerRemoval(const QString &engine, const TaskPlace &place)
{
    return {engine, {u"rm"_s, u"--force"_s, place.name}};
}

QString withRegistry(const QString &image)
{
    const QString first = image.section(u'/', 0, 0);
    if (first == image)
        return "docker.io/library/"_L1 + image;
    const bool namesHost = first.contains(u'.') || first.contains(u':') || first == "localhost"_L1;
    return namesHost ? image : "docker.io/"_L1 + image;
}

} // namespace jobsmith::local
