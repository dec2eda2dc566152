#pragma once

#include "formats/Runtime.h"
#include "settings/Folders.h"
#include "targets/Target.h"
#include "targets/local/Isolation.h"

namespace jobsmith::local {

constexpr auto targetId = "local"_L1;
constexpr auto isolationOption = "isolation"_L1;
constexpr auto workFolderOption = "workdir"_L1;

/// The choices of a run on this computer. They travel in a Submission's options.
struct Setup
{
    Isolation isolation = Isolation::Sandbox;
    QString engine = {};
    QString workFolder = {};            ///< The user's; without it each task gets an empty one.
    QMap<QString, QString> images = {}; ///< What the engine calls each image of the job.

    OptionValues toOptions() const;
    static Setup fromOptions(const OptionValues &options);
};

/// As near as it is known before addresses and ports are found.
[[nodiscard]] Result<Launch> foreseenLaunch(const Submission &submission, qsizetype role);

/// Refuses a job that is beyond one computer, or that no shell could be given.
[[nodiscard]] Result<> checkRunnable(const Submission &submission);

Plan makePlan(const Submission &submission, const Setup &setup);

/// What a supervisor is told. It holds secret values, and so only ever passes through a pipe.
struct Order
{
    Submission submission;
    Folders folders;

    QByteArray toJson() const;
    [[nodiscard]] static Result<Order> fromJson(const QByteArray &json);
};

} // namespace jobsmith::local
