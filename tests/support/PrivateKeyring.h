#pragma once

#include "core/Text.h"
#include "support/Cli.h"
#include "support/Files.h"

#include <QDir>
#include <QProcess>

namespace jobsmith::test {

/// GNOME's keyring on a bus of its own, which starts nothing else.
class PrivateKeyring
{
public:
    explicit PrivateKeyring(Cli &cli)
    {
        const QString address = addressFor(cli);
        const QString config = writeFile(
            cli.path(u"bus.conf"_s), "<busconfig><listen>" + address.toUtf8()
                                         + "</listen><policy context='default'>"
                                           "<allow own='*'/><allow send_destination='*'/><allow "
                                           "receive_sender='*'/></policy></busconfig>");
        m_bus.start(u"dbus-daemon"_s, {"--config-file="_L1 + config, u"--print-address"_s});
        m_bus.waitForReadyRead();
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

    static QString addressFor(const Cli &cli) { return "unix:path="_L1 + cli.path(u"bus"_s); }

    ~PrivateKeyring()
    {
        for (QProcess *process : {&m_keyring, &m_bus}) {
            process->kill();
            process->waitForFinished();
        }
    }
    Q_DISABLE_COPY_MOVE(PrivateKeyring)

private:
    QProcess m_bus;
    QProcess m_keyring;
};

} // namespace jobsmith::test
