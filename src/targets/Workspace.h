#pragma once

#include "runs/RunStore.h"
#include "settings/Folders.h"
#include "targets/Target.h"

namespace jobsmith {

/// The user's targets and run history: what the window and the CLI both work on.
class Workspace
{
public:
    /// `cliProgram` is the path of jobsmith-cli, which supervises runs on this computer.
    Workspace(const Folders &folders, const QString &cliProgram);

    /// The user's own, for a program that lies beside jobsmith-cli.
    static Workspace fromEnvironment();

    const Folders &folders() const { return m_folders; }
    RunStore &runs() { return m_runs; }

    QList<Target *> targets() const;
    Target &defaultTarget() const { return *m_targets.front(); }
    [[nodiscard]] Result<Target *> target(const QString &id) const;

    /// Asks the run's target for news, and yields the run as the history then has it.
    void refresh(const Run &run, QObject *context, const Callback<Run> &done);
    void stop(const Run &run, QObject *context, const Callback<> &done) const;

private:
    Folders m_folders;
    RunStore m_runs;
    std::vector<std::unique_ptr<Target>> m_targets;
};

} // namespace jobsmith
