#include "net/ProxyVariables.h"
#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/LoopbackServer.h"
#include "support/Suite.h"

using namespace jobsmith;

namespace {

Result<net::Response> fetch(const net::Route &route, const QString &address)
{
    net::HttpClient client(route);
    std::optional<Result<net::Response>> answer;
    client.send({QUrl(address)}, &client, [&](const Result<net::Response> &got) { answer = got; });
    if (!QTest::qWaitFor([&] { return answer.has_value(); }, 60'000))
        qFatal("The request has not ended.");
    return *answer;
}

} // namespace

class TestHttp : public QObject
{
    Q_OBJECT

private slots:
    void anIntermediateAuthorityVouchesOnlyForWhatItSigned()
    {
        const auto answer = [](const test::Request &) { return test::Reply(); };
        test::LoopbackServer server(answer);
        test::LoopbackServer impostor(answer);
        const QTemporaryDir own;
        const QTemporaryDir other;
        net::Route route{test::contentOf(server.useTlsOfIntermediate(own.path())), false};
        // Its certificate names the same issuer, so only the signature gives it away.
        impostor.useTlsOfIntermediate(other.path());

        VERIFY_OK(fetch(route, server.origin()));
        QCOMPARE(test::errorCode(fetch(route, impostor.origin())), u"untrusted-certificate"_s);
        route.serverName = u"other.example"_s;
        QCOMPARE(test::errorCode(fetch(route, server.origin())), u"untrusted-certificate"_s);
    }

    void aReplyThatShrinksWellIsWhole()
    {
        const QByteArray packed = test::Cli().runShell("head -c 20000000 /dev/zero | gzip").out;
        const test::LoopbackServer server([&](const test::Request &) {
            return test::Reply{200, packed, {{"content-encoding", "gzip"}}};
        });
        const Result<net::Response> response = fetch({}, server.origin());
        VERIFY_OK(response);
        QCOMPARE(response->body.size(), 20'000'000);
    }

    void proxyVariablesMeanWhatTheyDoForKubectl_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<bool>("isDirect");
        const auto row = [](const char *noProxy, const char *server, bool isDirect) {
            QTest::newRow(noProxy) << QString::fromLatin1(server) << isDirect;
        };
        row("corp.com", "https://k8s.corp.com", true);
        row("a, CORP.com", "https://corp.com:6443", true);
        row("orp.com", "https://corp.com", false);
        row(".corp.com", "https://corp.com", false);
        row("*.corp.com", "https://k8s.corp.com", true);
        row("corp.com:443", "https://corp.com", true);
        row("corp.com:80", "https://corp.com", false);
        row("10.0.0.0/8", "https://10.1.2.3:6443", true);
        row("10.0.0.0/16", "https://10.1.2.3", false);
        row("2.3", "https://10.1.2.3", false);
        row("[fd00::1]:6443", "https://[fd00::1]:6443", true);
        row("*", "https://corp.com", true);
        row("loopback is always direct", "https://127.0.0.2", true);
        row("http has its own variable", "http://corp.com", true);
    }

    void proxyVariablesMeanWhatTheyDoForKubectl()
    {
        QFETCH(const QString, server);
        QFETCH(const bool, isDirect);
        QProcessEnvironment variables;
        variables.insert(u"https_proxy"_s, u"proxy:3128"_s);
        variables.insert(u"NO_PROXY"_s, QString::fromLatin1(QTest::currentDataTag()));
        QCOMPARE(net::kubectlProxyFor(QUrl(server), variables),
                 isDirect ? QUrl() : QUrl(u"http://proxy:3128"_s));
    }
};

JOBSMITH_TEST(TestHttp)
#include "tst_Http.moc"
