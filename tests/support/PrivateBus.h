#pragma once

#include "support/Cli.h"
#include "support/Files.h"

#include <QProcess>

namespace jobsmith::test {

/// A session bus of the test's own, which starts nothing else.
class PrivateBus
{
public:
    explicit PrivateBus(const Cli &cli)
    {
        const QString config = writeFile(
            cli.path(u"bus.conf"_s),
            "<busconfig><listen>" + addressFor(cli).toUtf8()
                + "</listen><policy context='default'><allow own='*'/><allow "
                  "send_destination='*'/><allow receive_sender='*'/></policy></busconfig>");
        m_daemon.start(u"dbus-daemon"_s, {"--config-file="_L1 + config, u"--print-address"_s});
        m_daemon.waitForReadyRead();
    }

    ~PrivateBus()
    {
        m_daemon.kill();
        m_daemon.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(PrivateBus)

    static QString addressFor(const Cli &cli) { return "unix:path="_L1 + cli.path(u"bus"_s); }

private:
    QProcess m_daemon;
};

} // namespace jobsmith::test
