#include "targets/local/Container.h"

#include "core/Text.h"
#include "targets/local/Hardware.h"

namespace jobsmith::local {
namespace {

/// The value of --mount is a line of CSV.
QString mountArgument(const Mount &mount)
{
    const auto cell = [](QString text) { return u'"' + text.replace(u'"', uR"("")"_s) + u'"'; };
    const QString target = cell("target="_L1 + mount.target);
    if (mount.source.isEmpty())
        return "--mount=type=tmpfs,"_L1 + target;
    return u"--mount=type=bind,%1,%2%3"_s.arg(cell("source="_L1 + mount.source), target,
                                              mount.isReadOnly ? ",readonly"_L1 : ""_L1);
}

} // namespace

CommandLine inContainer(const QString &engine, const TaskPlace &place, const CommandLine &shell)
{
    // The engine's own log would keep the output with its secrets unmasked. SELinux would deny the
    // mounts, short of relabelling the user's folder.
    QStringList arguments{u"run"_s,
                          u"--rm"_s,
                          u"--interactive"_s,
                          u"--log-driver=none"_s,
                          u"--security-opt=label=disable"_s,
                          "--entrypoint="_L1 + shell.program,
                          "--name="_L1 + place.name,
                          u"--shm-size=%1m"_s.arg(place.role.grantedShmMB())};
    arguments << place.network.arguments << gpuArguments(engine, place.gpus);
    if (place.memoryLimitMB)
        arguments << u"--memory=%1m"_s.arg(*place.memoryLimitMB)
                  << u"--memory-swap=%1m"_s.arg(*place.memoryLimitMB);
    if (!place.workFolder.isEmpty())
        arguments << mountArgument({place.workFolder, u"/work"_s}) << u"--workdir=/work"_s;
    else if (!place.launch.workFolder.isEmpty())
        arguments << "--workdir="_L1 + place.launch.workFolder;
    for (const Mount &mount : place.network.mounts + place.mounts)
        arguments << mountArgument(mount);
    return {engine, arguments << u"--"_s << place.role.image << shell.arguments};
}

QStringList gpuArguments(const QString &engine, const QStringList &gpus)
{
    // On WSL 2, single GPUs have no names.
    const bool wantsAll = gpus == gpuIds() && !qEnvironmentVariableIsSet("CUDA_VISIBLE_DEVICES");
    QStringList arguments;
    if (gpus.isEmpty())
        return arguments;
    if (engine != "podman"_L1)
        return {wantsAll ? u"--gpus=all"_s : u"--gpus=\"device=%1\""_s.arg(gpus.join(u','))};
    for (const QString &id : wantsAll ? QStringList{u"all"_s} : gpus)
        arguments << "--device=nvidia.com/gpu="_L1 + id;
    return arguments;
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
