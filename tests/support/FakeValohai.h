#pragma once

#include "support/Cli.h"
#include "support/LoopbackServer.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith::test {

/// A stand-in for Valohai with one project. Its replies have the shapes that the official client
/// reads; nothing in it was recorded from the service.
class FakeValohai
{
public:
    static constexpr auto projectId = "00000000-0000-4000-8000-000000000001";

    QByteArray token = "valohai-token";
    QString commit; ///< The one that the project has, if any.
    QString status = QStringLiteral("started");
    QJsonArray events;
    QString outputAddress;
    /// Answers first, if it wants to.
    std::function<std::optional<Reply>(const Request &)> intercept;

    QByteArray address() const { return m_server.origin().toUtf8(); }
    /// As the target "vh", signed in.
    void addTo(const Cli &cli) const;
    void say(const QString &message);
    /// Those whose path ends like this.
    QList<Request> received(const char *method, const char *pathEnd) const;

private:
    Reply answer(const Request &request);
    Reply answerForExecution(const QString &rest, const Request &request);
    QJsonObject execution() const;

    QJsonObject m_started;
    int m_startCount = 0;
    LoopbackServer m_server{[this](const Request &request) { return answer(request); }};
};

} // namespace jobsmith::test
