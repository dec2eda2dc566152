#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

#include <cmath>

namespace jobsmith::cli {
namespace {

Result<Exit> environments(Session &session)
{
    const double hours = session.has(u"--hours"_s) ? session.value(u"--hours"_s).toDouble() : 1;
    const qint64 runs = session.has(u"--runs"_s) ? session.value(u"--runs"_s).toLongLong() : 1;
    if (!std::isfinite(hours) || hours <= 0 || runs < 1)
        return misuse(Tr::tr("--hours takes a number above 0, and --runs a whole one."));
    return session.withCapacity([&session, hours, runs](const Target &target) -> Result<Exit> {
        const std::optional<QList<MachineType>> &types = target.capacity().machineTypes;
        if (!types)
            return fail(
                "unsupported"_L1,
                Tr::tr("No environments of %1 are known. Name a Valohai target with --target.")
                    .arg(target.id()));
        QList<QStringList> rows{
            {u"NAME"_s, u"GPU"_s, u"AN-HOUR"_s, u"ESTIMATE"_s, u"DESCRIPTION"_s}};
        for (const MachineType &type : *types)
            rows.append({type.name, type.gpus, priceText(type.dollarsAnHour),
                         priceText(type.cost(hours, runs)),
                         type.isEnabled ? type.description : Tr::tr("disabled")});
        session.print(session.has(u"--json"_s) ? toJson(*types, hours, runs) : formatTable(rows));
        return Exit::Success;
    });
}

} // namespace

Command environmentsCommand()
{
    return {u"environments"_s,
            Tr::tr("List a Valohai target's machines, with their prices and an estimate."),
            {targetParameter(Tr::tr("The target to ask.")),
             {u"--hours"_s, Parameter::Kind::Optional,
              Tr::tr("How long one run takes; by default 1."), u"H"_s},
             {u"--runs"_s, Parameter::Kind::Optional,
              Tr::tr("How many runs a sweep has; by default 1."), u"N"_s},
             jsonParameter()},
            environments};
}

} // namespace jobsmith::cli
