#pragma once

#include "targets/Target.h"
#include "targets/valohai/Upload.h"

namespace jobsmith::valohai {

constexpr auto codeOption = "code"_L1;

/// All that a plan sends.
struct Start
{
    QJsonObject request;
    std::optional<Package> package = {}; ///< Then the request has no commit yet.
    bool needsFetch = false;             ///< The server lacked the commit when the plan was made.

    static Start of(const Plan &plan);
};

/// `step` is the submission's job as Valohai takes it. It runs from a commit that has all that the
/// user sees, and otherwise from an upload, which becomes the plan's question.
void planStart(const Api &api, const QJsonObject &project, const Submission &submission,
               const Conversion &step, const QStringList &privateFolders,
               const Callback<Plan> &done);

} // namespace jobsmith::valohai
