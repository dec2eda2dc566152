#include "cli/Session.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> deleteJob(Session &session)
{
    return session.withRun([&session](const Run &run) {
        return session.workspace().clusterOf(run).map([&](Cluster *cluster) {
            if (cluster->traits().deletesJobs
                && session.userDeclines(oneLine(
                    Tr::tr("Delete \"%1\" and its pods from %2?").arg(run.name, run.target))))
                return Exit::Failure;
            cluster->deleteJob(run, &session, session.finisher());
            return Exit::Later;
        });
    });
}

} // namespace

Command deleteCommand()
{
    return {u"delete"_s, Tr::tr("Save a job's logs, and remove it and its pods from Kubernetes."),
            withRunParameters(), deleteJob};
}

} // namespace jobsmith::cli
