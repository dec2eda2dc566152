#pragma once

#include "targets/Target.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

/// A commit that the server has, with the step as it is there.
struct Commit
{
    QString identifier = {};
    QJsonObject step = {}; ///< Empty if there is no commit, or it has no such step.
    QString note = {};     ///< What the user should know of it, or why there is none.
};

/// The one that the file's folder has checked out, which the server is asked to fetch if it lacks
/// it. For a file outside git, the project's latest.
void findCommit(const Api &api, const QJsonObject &project, const Submission &submission,
                const Callback<Commit> &done);

} // namespace jobsmith::valohai
