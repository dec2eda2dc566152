#pragma once

#include "core/Text.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/PrivateBus.h"

#include <QDir>
#include <QProcess>

namespace jobsmith::test {

/// GNOME's keyring on a bus of its own.
class PrivateKeyring
{
public:
    explicit PrivateKeyring(Cli &cli)
        : m_bus(cli)
    {
        const QString address = PrivateBus::addressFor(cli);
        QDir().mkpath(cli.path(u"keyring"_s));
        m_keyring.setEnvironment({"DBUS_SESSION_BUS_ADDRESS="_L1 + address,
                                  "HOME="_L1 + cli.path(u"keyring"_s),
                                  "XDG_RUNTIME_DIR="_L1 + cli.path(u"keyring"_s)});
        m_keyring.start(u"gnome-keyring-daemon"_s,
                        {u"--foreground"_s, u"--unlock"_s, u"--components=secrets"_s});
        m_keyring.write("password");
        m_keyring.closeWriteChannel();
        cli.setVariable("DBUS_SESSION_BUS_ADDRESS", address);
    }

    ~PrivateKeyring()
    {
        m_keyring.kill();
        m_keyring.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(PrivateKeyring)

private:
    PrivateBus m_bus;
    QProcess m_keyring;
};

} // namespace jobsmith::test
