#pragma once

#include "targets/Target.h"
#include "targets/local/Isolation.h"

namespace jobsmith::local {

constexpr auto isolationOption = "isolation"_L1;
constexpr auto workFolderOption = "workdir"_L1;

enum class Network {
    Shared,     ///< This computer's.
    Own,        ///< The run's, with a way out.
    Closed,     ///< The run's, with no way out.
    OnePerTask, ///< Each task is alone, where no network can be made for the run.
};

/// What holds a task to its memory limit.
enum class MemoryControl { None, Cgroup, SystemdScope, Engine };

/// The choices of a run on this computer. They travel in a Submission's options.
struct Setup
{
    Isolation isolation = Isolation::Sandbox;
    QString engine = {};
    QString workFolder = {};            ///< The user's; without it each task gets an empty one.
    QMap<QString, QString> images = {}; ///< What the engine calls each image of the job.
    Network network = Network::Shared;
    MemoryControl memoryControl = MemoryControl::None;
    QStringList scopeCommand = {}; ///< With MemoryControl::SystemdScope, what starts one.
    bool passesGpus = true;

    OptionValues toOptions() const;
    static Setup fromOptions(const OptionValues &options);
};

} // namespace jobsmith::local
