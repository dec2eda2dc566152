#include "cli/Session.h"
#include "cli/Terminal.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"
#include "targets/KeptSecrets.h"

namespace jobsmith::cli {
namespace {

Result<QString> givenEntry(const Session &session)
{
    const QString name = session.value(u"ENTRY"_s);
    QString entry = keychainEntryOf(name.startsWith(keychainPrefix) ? name : keychainPrefix + name);
    if (entry.isEmpty())
        return misuse(Tr::tr("Name the entry with letters, digits, _ . and -."));
    return entry;
}

Result<Exit> setSecret(Session &session)
{
    return givenEntry(session).and_then([&](const QString &entry) -> Result<Exit> {
        const QString value = askSecretly(Tr::tr("The secret: "));
        if (value.isEmpty())
            return fail("empty"_L1, Tr::tr("The secret is empty. Type it, or pipe it in."));
        keepSecret(session.workspace().vault(), entry, value, &session, session.finisher());
        return Exit::Later;
    });
}

Result<Exit> removeSecret(Session &session)
{
    return givenEntry(session).map([&](const QString &entry) {
        forgetKeptSecret(session.workspace().vault(), entry, &session, session.finisher());
        return Exit::Later;
    });
}

} // namespace

Command secretCommand()
{
    const Parameter entry{u"ENTRY"_s, Parameter::Kind::Required,
                          Tr::tr("What a job file has after keychain:")};
    return {.name = u"secret"_s,
            .summary = Tr::tr("Keep the secrets of jobs in the keychain."),
            .subcommands = {
                {u"set"_s, Tr::tr("Store one from the terminal or stdin."), {entry}, setSecret},
                {u"remove"_s, Tr::tr("Forget one."), {entry}, removeSecret}}};
}

} // namespace jobsmith::cli
