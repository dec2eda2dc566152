#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

namespace jobsmith::cli {
namespace {

Result<Exit> listSkus(Session &session)
{
    return session.withCapacity([&session](const Target &target) {
        const Skus skus = session.workspace().skusFor(target, {.isOpportunistic = true});
        QList<QStringList> rows{{u"NAME"_s, u"GPUS"_s, u"CPUS"_s, u"MEMORY-MB"_s}};
        for (const auto &[name, size] : skus)
            rows.append(
                {name, amountText(size.gpu), amountText(size.cpu), amountText(size.memoryMB)});
        session.print(session.has(u"--json"_s) ? toJson(skus) : formatTable(rows));
        return Exit::Success;
    });
}

Result<Exit> addSku(Session &session)
{
    bool areNumbers = true;
    const auto number = [&](const QString &flag) {
        bool isNumber = false;
        const int value = session.value(flag).toInt(&isNumber);
        areNumbers = areNumbers && isNumber;
        return double(value);
    };
    const Sku sku{session.value(u"NAME"_s),
                  {number(u"--gpu"_s), number(u"--cpu"_s), number(u"--memory"_s)}};
    if (!areNumbers)
        return misuse(Tr::tr("--gpu, --cpu and --memory take whole numbers."));
    return session.workspace().saveSku(sku).map([] { return Exit::Success; });
}

Result<Exit> removeSku(Session &session)
{
    return session.workspace().removeSku(session.value(u"NAME"_s)).map([] {
        return Exit::Success;
    });
}

} // namespace

Command skuCommand()
{
    using enum Parameter::Kind;
    const Parameter name{u"NAME"_s, Required, Tr::tr("The SKU's name.")};
    return {.name = u"sku"_s,
            .summary = Tr::tr("List SKUs, or define your own for use without a cluster."),
            .subcommands = {{u"list"_s,
                             Tr::tr("Print your own SKUs, or a cluster's."),
                             {targetParameter(Tr::tr("The cluster.")), jsonParameter()},
                             listSkus},
                            {u"add"_s,
                             Tr::tr("Define a SKU, or change one."),
                             {name,
                              {u"--gpu"_s, Required, Tr::tr("Its GPUs."), u"N"_s},
                              {u"--cpu"_s, Required, Tr::tr("Its CPUs."), u"N"_s},
                              {u"--memory"_s, Required, Tr::tr("Its memory."), u"MB"_s}},
                             addSku},
                            {u"remove"_s, Tr::tr("Remove one of your SKUs."), {name}, removeSku}}};
}

} // namespace jobsmith::cli
