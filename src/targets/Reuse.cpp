#include "targets/Reuse.h"

#include "job/Fit.h"

namespace jobsmith {
namespace {

void underFreeName(Target &target, const JobFile &file, QObject *context,
                   const Callback<JobFile> &done)
{
    target.findFreeName(file.fieldText({Field::Name}), context,
                        onSuccess(done, [=](const QString &name) {
                            done(file.edited(SetField{{Field::Name}, name}).value_or(file));
                        }));
}

JobFile fitted(JobFile file, const Capacity &capacity)
{
    const auto apply = [&file](const std::optional<Fix> &fix) {
        if (fix)
            file = file.edited(fix->edit).value_or(file);
    };
    if (!capacity.queueOf(file.jobs().first()))
        apply(Fit::of(file.jobs().first(), capacity).fix);
    const Job job = file.jobs().first();
    for (qsizetype role = 0; role < job.roles.size(); ++role)
        apply(Sizing::of(job.roles[role], {Field::SkuType, role}, capacity.skusFor(job)).fix);
    return file;
}

} // namespace

void adaptTemplate(Target &target, const JobFile &file, QObject *context,
                   const Callback<JobFile> &done)
{
    // The name comes first, since only that request may ask the user to sign in.
    underFreeName(target, file, context, onSuccess(done, [=, &target](const JobFile &named) {
                      target.refreshCapacity(context, [=, &target](const Result<> &) {
                          done(fitted(named, target.capacity()));
                      });
                  }));
}

void findJobText(Workspace &workspace, const Run &run, Initiative initiative, QObject *context,
                 const Callback<QByteArray> &done)
{
    if (const Result<RunSource> source = workspace.runs().source(run.id))
        return done(source->text);
    const Result<Cluster *> cluster = workspace.clusterOf(run);
    if (!cluster)
        return done(fail(cluster.error()));
    (*cluster)->fetchJobText(run, initiative, context, done);
}

void cloneRun(Workspace &workspace, const Run &run, QObject *context,
              const Callback<Redaction> &done)
{
    const auto finish = [=, &workspace](const QByteArray &text, bool isWhole) {
        const JobFile file = JobFile::read(text);
        Target &target = *workspace.target(run.target).value_or(&workspace.defaultTarget());
        // Offline, a clone under its old name is better than none; Submit offers a free one.
        underFreeName(target, file, context, [=](const Result<JobFile> &named) {
            const JobFile clone = named.value_or(file);
            done(isWhole ? Redaction{clone.text(), {}} : findBlanks(clone));
        });
    };
    findJobText(workspace, run, Initiative::User, context,
                onSuccess(done, [=, &workspace](const QByteArray &masked) {
                    if (run.remoteId.isEmpty() || !contains(viewOf(masked), secretMask))
                        return finish(masked, false);
                    workspace.vault().read(
                        jobTextKey(run.id), context, [=](const Vault::Entry &whole) {
                            finish(whole.value.isEmpty() ? masked : whole.value.toUtf8(),
                                   !whole.value.isEmpty());
                        });
                }));
}

} // namespace jobsmith
