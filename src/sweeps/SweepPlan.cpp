#include "sweeps/SweepPlan.h"

#include "core/Tr.h"

#include "formats/FieldPath.h"
#include "sweeps/SweepValues.h"
#include "targets/Overrides.h"

#include <QRegularExpression>

namespace jobsmith {
namespace {

Result<Submission> withValues(const Sweep &sweep, const Submission &base, qsizetype position)
{
    Result<Submission> result = base;
    const QStringList values = sweep.valuesAt(position);
    for (qsizetype axis = 0; axis < values.size() && result; ++axis) {
        result =
            findParameterOrField(base, sweep.axes[axis].key).and_then([&](const FieldRef &field) {
                return withField(*result, {field, values[axis]});
            });
    }
    return result;
}

Result<> checkKeys(const Submission &base, const QList<SweepAxis> &axes)
{
    QList<FieldRef> fields;
    for (const SweepAxis &axis : axes) {
        const Result<FieldRef> field = findParameterOrField(base, axis.key);
        if (!field)
            return fail(field.error());
        // The values of a sweep are stored and shown, and its runs are found by their names.
        if (QList{Field::Secret, Field::RegistryPassword, Field::Name, Field::Namespace}.contains(
                field->field))
            return fail(
                "sweep-key"_L1,
                Tr::tr("%1 cannot be swept: a secret, the name and the namespace stay the same.")
                    .arg(axis.key));
        if (fields.contains(*field))
            return fail("sweep-key"_L1,
                        Tr::tr("%1 is swept twice. Give all of its values at once.").arg(axis.key));
        fields.append(*field);
    }
    return {};
}

} // namespace

Result<SweepPlan> SweepPlan::make(const QString &target, const Capacity &capacity,
                                  const Submission &base, const QList<SweepAxis> &axes,
                                  const IsCancelled &isCancelled)
{
    if (base.jobIndex >= base.file.jobs().size())
        return fail("no-tasks"_L1, Tr::tr("The file has no job. Add one."));
    if (const Result<> checked = checkKeys(base, axes); !checked)
        return fail(checked.error());
    SweepPlan plan{{Run::newId(), base.job().name, target, QDateTime::currentDateTimeUtc(), axes,
                    base.source()},
                   base,
                   0,
                   0};
    if (plan.sweep.size() > mostRunsOfASweep)
        return fail("sweep-size"_L1, Tr::tr("That makes %1 runs, and a sweep can have up to %2.")
                                         .arg(plan.sweep.size())
                                         .arg(mostRunsOfASweep));

    const QList<MachineType> machines = capacity.machineTypes.value_or(QList<MachineType>());
    for (qsizetype position = 0; position < plan.sweep.size() && !isCancelled(); ++position) {
        const Result<Submission> one = withValues(plan.sweep, base, position);
        const Diagnostic *error = one ? one->file.firstError() : nullptr;
        if (!one || error)
            return fail(one ? error->code : one.error().code,
                        Tr::tr("With %1: %2")
                            .arg(plan.sweep.describe(position),
                                 one ? error->message : one.error().message));
        plan.gpus += Resources::of(one->job()).gpu;
        const MachineType *machine = MachineType::find(machines, one->job().machineType);
        plan.dollarsAnHour = plan.dollarsAnHour && machine && machine->dollarsAnHour
                                 ? std::optional(*plan.dollarsAnHour + *machine->dollarsAnHour)
                                 : std::nullopt;
    }
    return plan;
}

void SweepPlan::planFirst(Target &target, QObject *context, const Callback<Plan> &done) const
{
    const Result<Submission> first = submissionOf(sweep, base, {}, target);
    first ? target.plan(*first, context, done) : done(fail(first.error()));
}

QStringList sweepableKeys(const Submission &base)
{
    const JobFile &file = base.file;
    QStringList keys = file.fieldKeys({Field::Parameter, 0, {}, base.jobIndex});
    for (qsizetype role = 0; role < base.job().roles.size(); ++role) {
        for (const QString &name : file.fieldKeys({Field::Variable, role, {}, base.jobIndex}))
            keys << fieldPathOf(file, {Field::Variable, role, name, base.jobIndex});
        for (const Field field : {Field::Image, Field::Instances, Field::Gpu})
            keys << fieldPathOf(file, {field, role, {}, base.jobIndex});
    }
    keys << fieldPathOf(file, {Field::RentedMachine, 0, {}, base.jobIndex});
    keys.removeAll(QString());
    return keys;
}

QString SweepPlan::describe(double hoursARun) const
{
    QStringList parts{sweep.size() == 1 ? Tr::tr("1 run") : Tr::tr("%1 runs").arg(sweep.size())};
    // A rented machine comes with its GPUs, whatever the job says.
    if (gpus > 0 || !dollarsAnHour)
        parts << Tr::tr("%1 in all").arg(Resources{gpus}.describe(Resource::Gpu));
    if (dollarsAnHour)
        parts << Tr::tr("about %1 if each takes %2 h")
                     .arg(priceText(*dollarsAnHour * hoursARun), amountText(hoursARun));
    return parts.join(u", ") + u'.';
}

QString titleOf(const Sweep &sweep, const Trial &trial)
{
    // Kubernetes adds a task's name and index, and allows 63 characters.
    static const QRegularExpression looseEnd(u"[-_. ]+$"_s);
    const QString title =
        sweep.name.left(20).remove(looseEnd) + sweep.mark() + QString::number(trial.position + 1);
    return trial.attempt == 0 ? title : title + "-r"_L1 + QString::number(trial.attempt + 1);
}

Result<Submission> submissionOf(const Sweep &sweep, const Submission &base, const Trial &trial,
                                const Target &target)
{
    const auto *cluster = qobject_cast<const Cluster *>(&target);
    return withValues(sweep, base, trial.position)
        .and_then([&](Submission one) -> Result<Submission> {
            one.ticket = {sweep.id, titleOf(sweep, trial), trial.runId};
            // Other parts of its file know a step by its name.
            if (one.job().runsItsFolder && !(cluster && cluster->traits().needsNewNames))
                return one;
            return withField(one, {{.job = one.jobIndex}, one.ticket->title});
        });
}

} // namespace jobsmith
