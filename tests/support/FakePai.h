#pragma once

#include "support/LoopbackServer.h"

#include <QJsonObject>

namespace jobsmith::test {

class Cli;

/// One of the exchanges that were recorded from the real server.
QJsonObject exchange(const char *name);
Request recordedRequest(const QJsonObject &recorded);
Reply recordedReply(const char *name);

/// An OpenPAI cluster behind its front proxy. Its replies are the recorded ones, with the names
/// and lists of its own jobs; tst_FakePai holds what it computes to the recordings.
class FakePai
{
public:
    enum class Scheduler { Hived, Default };

    explicit FakePai(Scheduler scheduler = Scheduler::Hived);

    LoopbackServer &server() { return m_server; }
    QByteArray address() const { return m_server.origin().toUtf8(); }
    /// Adds it to `cli` as the target "pai", with alice signed in.
    void addTo(const Cli &cli) const;

    bool usesSingleSignOn = false;
    QByteArray token =
        "canary-token"; ///< The one that works; changing it makes the old one expire.
    QByteArray logToken = "LOG_TOKEN";
    QMap<QString, QByteArray> logs; ///< Of every task, by names such as "all" and "all.1".

    /// Adds a job or changes it, to be as in a recorded detail.
    void setJob(const QString &name, const char *recording,
                const QString &user = QStringLiteral("alice"));
    qsizetype jobCount() const { return m_jobs.size(); }

    /// `route` is a method and the start of a path below /api/v2, as in "POST /jobs".
    void intercept(const QByteArray &route, const LoopbackServer::Handler &handler, int times = 1);
    void intercept(const QByteArray &route, const Reply &reply, int times = 1);
    QList<Request> received(const QByteArray &route) const;
    /// What it answers when nothing intercepts.
    Reply answer(const Request &request);

private:
    struct Interception
    {
        QByteArray route;
        LoopbackServer::Handler handler;
        int times;
    };

    Reply handle(const Request &request);
    Reply answerGuest(const Request &request, const QString &path) const;
    Reply answerAboutCluster(const Request &request, const QString &path) const;
    Reply answerAboutJob(const Request &request, const QStringList &parts);
    Reply submit(const Request &request);
    Reply list(const Request &request) const;
    Reply logList() const;
    Reply logContent(const Request &request) const;

    Scheduler m_scheduler;
    LoopbackServer m_server;
    QList<Interception> m_interceptions;
    QMap<QString, QJsonObject> m_jobs; ///< By user~name.
    QMap<QString, QJsonObject> m_configs;
};

} // namespace jobsmith::test
