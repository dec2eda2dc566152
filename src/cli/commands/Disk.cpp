#include "cli/Json.h"
#include "cli/Session.h"
#include "cli/Table.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "net/Download.h"
#include "settings/Preferences.h"

namespace jobsmith::cli {
namespace {

Result<Exit> disk(Session &session)
{
    Preferences preferences(session.workspace().folders());
    const double gigabytes = session.value(u"--cap"_s).toDouble();
    if (session.has(u"--cap"_s) && (qIsNaN(gigabytes) || gigabytes < 0.001 || gigabytes > 1e6))
        return misuse(Tr::tr("--cap takes gigabytes, from 0.001 to 1000000."));
    bool isNumber = false;
    const ushort days = session.value(u"--clean"_s).toUShort(&isNumber);
    if (session.has(u"--clean"_s) && !isNumber)
        return misuse(Tr::tr("--clean takes a whole number of days."));

    CleanUp order;
    if (session.has(u"--cap"_s))
        preferences.setLogCap(order.logCap = qRound64(gigabytes * 1e9));
    if (session.has(u"--clean"_s))
        order = CleanUp::ofAllOlderThan(days, preferences.logCap());
    return cleanUp(session.workspace().folders().data, order).map([&](const DiskUse &use) {
        QList<QStringList> rows{{Tr::tr("Logs"), net::sizeText(use.logBytes)},
                                {Tr::tr("Their cap"), net::sizeText(preferences.logCap())},
                                {Tr::tr("Fetched inputs"), net::sizeText(use.inputBytes)}};
        if (use.freedBytes > 0)
            rows.append({Tr::tr("Freed"), net::sizeText(use.freedBytes)});
        session.print(session.has(u"--json"_s) ? toJson(use, preferences.logCap())
                                               : formatTable(rows));
        return Exit::Success;
    });
}

} // namespace

Command diskCommand()
{
    using enum Parameter::Kind;
    return {u"disk"_s,
            Tr::tr("Print what logs and fetched inputs take of the disk, or free some of it."),
            {{u"--cap"_s, Optional, Tr::tr("Set the cap of all logs, and apply it."), u"GB"_s},
             {u"--clean"_s, Optional,
              Tr::tr("Shorten the logs of runs that ended at least so many days ago, and remove "
                     "fetched inputs."),
              u"DAYS"_s},
             jsonParameter()},
            disk};
}

} // namespace jobsmith::cli
