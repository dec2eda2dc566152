#include "targets/Target.h"
#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Runtime.h"
#include "targets/KeptSecrets.h"

#include <algorithm>

namespace jobsmith {

namespace {

Plan withNotesOnSecrets(const JobFile &written, Plan plan)
{
    for (const Secret &secret : written.keptSecrets())
        plan.notes << Tr::tr("The value of %1 comes from your keychain.").arg(secret.name);
    for (const Diagnostic &problem : plan.submission.file.diagnostics()) {
        if (problem.field && problem.field->field == Field::Secret
            && std::ranges::count(written.diagnostics(), problem.field, &Diagnostic::field) == 0)
            plan.notes << problem.field->key + ": "_L1 + problem.message;
    }
    return plan;
}

} // namespace

Target::Target(Vault &vault)
    : m_vault(vault)
{
}

void Target::setCapacity(const Capacity &capacity)
{
    if (std::exchange(m_capacity, capacity) != capacity)
        emit capacityChanged();
}

Result<Conversion> Target::inFormat(const Submission &submission, const Format &format)
{
    return convertWhole({submission.file, submission.jobIndex, user()}, format);
}

void Target::findFreeName(const QString &name, QObject * /*context*/, const Callback<QString> &done)
{
    done(name);
}

void Target::fetchLog(const Run & /*run*/, const LogRef & /*log*/, QObject * /*context*/,
                      const Callback<> &done)
{
    done({});
}

void Target::listOutputs(const Run & /*run*/, QObject * /*context*/,
                         const Callback<QList<Output>> &done)
{
    done(fail("unsupported"_L1, tr("%1 keeps no outputs.").arg(id())));
}

void Target::fetchOutput(const Run & /*run*/, const Output & /*output*/, QObject * /*context*/,
                         const Callback<QString> &done)
{
    done(fail("unsupported"_L1, tr("%1 keeps no outputs.").arg(id())));
}

QList<JobInput> Target::missingInputs(const Submission &submission) const
{
    QList<JobInput> inputs = submission.file.jobs().value(submission.jobIndex).inputs;
    inputs.removeIf([&](const JobInput &input) {
        const bool isInReach = inputReach() == InputReach::AnyAddress
                               || std::ranges::all_of(input.addresses, isFetchable);
        return input.isOptional || submission.localInputs.contains(input.name)
               || (isInReach && !input.addresses.isEmpty());
    });
    return inputs;
}

Result<> Target::checkInputs(const Submission &submission) const
{
    if (!submission.localInputs.isEmpty() && inputReach() != InputReach::HttpAndFiles)
        return fail("input-local"_L1,
                    tr("%1 cannot read files of this computer. Give an address for the input %2.")
                        .arg(id(), submission.localInputs.firstKey()));
    QStringList names;
    for (const JobInput &input : missingInputs(submission))
        names << input.name;
    if (names.isEmpty())
        return {};
    return fail(
        inputMissingCode,
        tr("These inputs have no address that %1 can fetch: %2. Give each with --input NAME=%3.")
            .arg(id(), names.join(u", "),
                 inputReach() == InputReach::HttpAndFiles ? "URL|FILE"_L1 : "URL"_L1));
}

void Target::forecast(const Submission &submission, QObject *context,
                      const std::function<void(const Forecast &)> &done)
{
    if (submission.file.firstError() || submission.jobIndex >= submission.file.jobs().size())
        return done({});
    forecastValidJob(submission, context, done);
}

Fit Target::fitOf(const JobFile &file, qsizetype jobIndex) const
{
    if (!file.isReadable())
        return {Verdict::Unknown, tr("The text cannot be read.")};
    Fit fit = Fit::of(file.jobs().value(jobIndex), m_capacity, jobIndex);
    if (file.firstError() && fit.verdict == Verdict::FitsNow)
        fit = {.reason = tr("The job has errors, so it cannot start."), .demand = fit.demand};
    return fit;
}

void Target::plan(const Submission &submission, QObject *context, const Callback<Plan> &done)
{
    if (const Diagnostic *error = submission.file.firstError())
        return done(fail(error->code, error->message, error->range));
    if (submission.jobIndex >= submission.file.jobs().size())
        return done(fail("no-tasks"_L1, tr("The file has no job. Add one.")));
    if (const Result<> given = checkInputs(submission); !given)
        return done(fail(given.error()));
    for (const Secret &secret : submission.file.secrets()) {
        if (secret.isMasked() && secret.place != Secret::Place::Comment)
            return done(
                fail("secret-masked"_L1,
                     tr("A secret (%1) was left out when the text was stored. Enter it again.")
                         .arg(secret.name),
                     secret.range));
    }
    const QList<TargetOption> known = options();
    for (const QString &name : submission.options.keys()) {
        if (std::ranges::count(known, name, &TargetOption::name) == 0)
            return done(fail("unknown-option"_L1,
                             tr("The target %1 has no option \"%2\".").arg(id(), name)));
    }
    if (submission.file.keptSecrets().isEmpty())
        return planValidJob(submission, context, done);
    withKeptSecrets(m_vault, submission.file, context,
                    onSuccess(done, [=, this](const JobFile &filled) {
                        Submission whole = submission;
                        whole.written = std::exchange(whole.file, filled).text();
                        whole.withoutValues.clear();
                        planValidJob(whole, context, [=](const Result<Plan> &made) {
                            // A place in the text with the values is not one in the user's.
                            done(made.map(std::bind_front(withNotesOnSecrets, submission.file))
                                     .map_error([](Error error) {
                                         error.range.reset();
                                         return error;
                                     }));
                        });
                    }));
}

} // namespace jobsmith
