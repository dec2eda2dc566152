#include "workflows/SubmitFlow.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Conversion.h"
#include "job/Resources.h"

namespace jobsmith {

void SubmitFlow::run(const Submission &submission, Operation &operation,
                     const Callback<Submitted> &done) const
{
    QObject *context = operation.context();
    const auto send = [*this, &operation, done](const Plan &plan) {
        target.submit(plan, operation,
                      onSuccess(done, [=](const QString &runId) { done(Submitted{plan, runId}); }));
    };
    const auto agreeAndSend = [=, *this](const Plan &plan) {
        obtainAgreement(plan, context, onSuccess(done, [=] { send(plan); }));
    };
    complete(submission, context, onSuccess(done, [=, *this](const Submission &whole) {
                 target.plan(whole, context, onSuccess(done, agreeAndSend));
             }));
}

void SubmitFlow::complete(const Submission &submission, QObject *context,
                          const Callback<Submission> &done) const
{
    const OpenValues open{.inputs = target.missingInputs(submission),
                          .takesFiles = target.inputReach() == Target::InputReach::HttpAndFiles,
                          .needsSizes = target.needsTaskSizes() && lacksSizes(submission)};
    if (open.inputs.isEmpty() && !open.needsSizes)
        return done(submission);
    workspace.interaction().askForValues(submission, open, context, done);
}

void SubmitFlow::obtainAgreement(const Plan &plan, QObject *context, const Callback<> &done) const
{
    QList<Step> steps{
        std::bind_front(&SubmitFlow::checkFit, *this, plan.submission.job(), context)};
    const Step show =
        std::bind_front(&Interaction::review, &workspace.interaction(), plan, context);
    // Someone who has asked for a preview may only want to look.
    if (review == Review::Always)
        steps.prepend(show);
    else if (plan.needsReview())
        steps.append(show);
    inSequence(steps, done);
}

/// A cluster takes a job that can never start, and lets it wait for ever.
void SubmitFlow::checkFit(const Job &job, QObject *context, const Callback<> &done) const
{
    if (&target == &workspace.defaultTarget())
        return done({});
    const auto judge = [=, *this](const Result<> &) {
        const Fit fit = Fit::of(job, target.capacity());
        if (fit.verdict != Verdict::NeverFits && fit.verdict != Verdict::MustWait)
            return done({});
        workspace.interaction().warnOfFit(fit, context, [done](bool goesOn) {
            done(goesOn ? Result<>() : fail(cancelledCode, Tr::tr("The job was not sent.")));
        });
    };
    if (target.capacity().problem.isEmpty())
        return judge({});
    target.refreshCapacity(context, judge);
}

bool lacksSizes(const Submission &submission)
{
    const QList<Role> roles = submission.file.jobs().value(submission.jobIndex).roles;
    return submission.file.format().traits().leavesSizesToTarget && !roles.isEmpty()
           && (!roles.first().cpu || !roles.first().memoryMB);
}

QMap<Field, QString> proposedSizes(const Job &job)
{
    const Role &role = job.roles.first();
    return {{Field::Gpu, QString::number(role.gpu.value_or(0))},
            {Field::Cpu, amountText(role.cpu.value_or(standInCpus))},
            {Field::MemoryMB, QString::number(role.memoryMB.value_or(standInMemoryMB))}};
}

Result<Submission> withSizes(Submission submission, const QMap<Field, QString> &sizes)
{
    SetFields edit;
    for (const auto &[field, text] : sizes.asKeyValueRange())
        edit.edits.append({{.field = field, .job = submission.jobIndex}, text});
    return submission.file.edited(edit).map([&](const JobFile &sized) {
        submission.file = sized;
        return submission;
    });
}

} // namespace jobsmith
