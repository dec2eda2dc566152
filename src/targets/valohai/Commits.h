#pragma once

#include "targets/Target.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

/// A commit of the project, with the step as it is there.
struct Commit
{
    QString identifier = {};
    QJsonObject step = {}; ///< Empty if there is no commit, or it has no such step.
    QString note = {};     ///< Why there is none, or how its code differs from the folder's.
    bool differsFromFolder = false;
    bool isOnServer = true;
    bool isPushed = true; ///< As far as git knows.
};

/// The one that the file's folder has checked out, or for a file outside git the project's latest.
/// It changes nothing on the server.
void findCommit(const Api &api, const QJsonObject &project, const Submission &submission,
                const Callback<Commit> &done);

/// Has the server fetch the project's repository, and fails if it still lacks the commit.
void fetchCommit(const Api &api, const QString &project, const QString &identifier,
                 const Callback<> &done);

/// Where the project's file lies in its repository.
QString yamlPathOf(const QJsonObject &project);

} // namespace jobsmith::valohai
