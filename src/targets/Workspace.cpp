#include "targets/Workspace.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "targets/local/LocalTarget.h"

namespace jobsmith {

Workspace::Workspace(const Folders &folders, const QString &cliProgram)
    : m_folders(folders)
    , m_runs(folders.data)
{
    m_targets.push_back(std::make_unique<local::LocalTarget>(m_runs, folders, cliProgram));
}

Workspace Workspace::fromEnvironment()
{
    return {Folders::fromEnvironment(),
            QCoreApplication::applicationDirPath() + "/jobsmith-cli"_L1};
}

QList<Target *> Workspace::targets() const
{
    QList<Target *> all;
    for (const auto &target : m_targets)
        all.append(target.get());
    return all;
}

Result<Target *> Workspace::target(const QString &id) const
{
    QStringList ids;
    for (Target *target : targets()) {
        if (target->id() == id)
            return target;
        ids.append(target->id());
    }
    const QString all = Tr::tr("The targets are: %1.").arg(ids.join(u", "));
    return fail("unknown-target"_L1,
                Tr::tr("There is no target \"%1\". %2").arg(id, didYouMean(id, ids, all)));
}

void Workspace::refresh(const Run &run, QObject *context, const Callback<Run> &done)
{
    const Result<Target *> owner = target(run.target);
    if (run.isFinished() || !owner)
        return done(run);
    (*owner)->refresh(run, context, [this, id = run.id, done](const Result<> &refreshed) {
        done(refreshed.and_then([&] { return m_runs.find(id); }));
    });
}

void Workspace::stop(const Run &run, QObject *context, const Callback<> &done) const
{
    const Result<Target *> owner = target(run.target);
    if (!owner)
        return done(fail(owner.error()));
    (*owner)->stop(run, context, done);
}

} // namespace jobsmith
