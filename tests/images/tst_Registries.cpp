#include "support/Checks.h"
#include "support/Files.h"
#include "support/RealRegistry.h"
#include "support/Suite.h"
#include "support/TestWorkspace.h"

using namespace jobsmith;
using test::LoopbackServer;
using test::RealRegistry;
using test::Reply;
using test::Request;

namespace {

test::Cli::Outcome ask(const test::Cli &cli, const QByteArray &question, const QString &image)
{
    return cli.run({"image", question, image.toUtf8()});
}

QString hostOf(const LoopbackServer &server)
{
    return server.origin().section(u'/', -1);
}

void setDockerSettings(test::Cli &cli, QByteArray json)
{
    cli.setVariable("DOCKER_CONFIG", cli.path({}));
    test::writeFile(cli.path(u"config.json"_s), json.replace('\'', '"'));
}

QByteArray authsFor(const QString &host, const QByteArray &password)
{
    return "{'auths': {'http://" + host.toUtf8() + "/v2/': {'auth': '"
           + ("alice:" + password).toBase64() + "'}}}";
}

Reply json(QByteArray body, const net::Headers &headers = {{"content-type", "application/json"}})
{
    return {200, body.replace('\'', '"'), headers};
}

} // namespace

class TestRegistries : public QObject
{
    Q_OBJECT

private slots:
    void anOpenRegistry()
    {
        if (test::lacksProgram("docker-registry"))
            QSKIP("docker-registry is not installed.");
        RealRegistry registry(RealRegistry::Access::Open);
        const QString name = u"team/train"_s;
        const QString digest =
            registry.pushIndex(name, u"2.13"_s,
                               {{u"amd64"_s, registry.push(name, u"2.9"_s, 5000)},
                                {u"arm64"_s, registry.push(name, u"latest"_s, 7000)},
                                {u"unknown"_s, registry.push(name, u"2.10"_s)}});
        const test::Cli cli;
        const QString image = registry.host() + u'/' + name;
        QCOMPARE(ask(cli, "tags", image).out, "latest\n2.13\n2.10\n2.9\n");
        QCOMPARE(ask(cli, "check", image).out, "found\n");
        QCOMPARE(ask(cli, "check", image + u'@' + digest).out, "found\n");
        QCOMPARE(ask(cli, "check", image + ":3"_L1).out, "missing\n");
        QCOMPARE(ask(cli, "check", image + u's').status, 1);
        const test::Cli::Outcome pinned = ask(cli, "pin", image + ":2.13"_L1);
        QCOMPARE(pinned.out, (image + ":2.13@"_L1 + digest + u'\n').toUtf8());
        VERIFY_CONTAINS(pinned.err, "5.0 kB to download; for linux/amd64, linux/arm64\n");
    }

    void aRegistryWithPasswords()
    {
        if (test::lacksProgram("docker-registry"))
            QSKIP("docker-registry is not installed.");
        RealRegistry registry(RealRegistry::Access::WithPassword);
        registry.push(u"private"_s, u"1"_s);
        test::Cli cli;
        const QString image = registry.host() + "/private:1"_L1;
        QCOMPARE(ask(cli, "check", image).out, "unknown\n");
        setDockerSettings(cli, authsFor(registry.host(), "wrong"));
        VERIFY_CONTAINS(ask(cli, "check", image).err, "refuses your login");

        setDockerSettings(cli, authsFor(registry.host(), RealRegistry::password));
        VERIFY_CONTAINS(ask(cli, "check", image).err, "only with a login");
        QCOMPARE(ask(cli, "check", image + u'0').out, "missing\n");

        setDockerSettings(cli, "{'credsStore': 'broken', 'credHelpers': {'"
                                   + registry.host().toUtf8() + "': 'mine'}}");
        cli.addProgram("docker-credential-mine",
                       "[ \"$1 $(cat)\" = 'get " + registry.host().toUtf8()
                           + "' ] && echo '{\"Username\": \"alice\", \"Secret\": \""
                           + RealRegistry::password + "\"}'");
        QCOMPARE(ask(cli, "tags", image).out, "1\n");
        QCOMPARE(test::filesHolding(cli.home(), "canary"), QStringList());
    }

    void aTokenIsFetchedOnceAndStaysWithItsRegistry()
    {
        const LoopbackServer elsewhere([](const Request &) { return json("{'tags': ['3']}"); });
        const LoopbackServer realm([](const Request &request) {
            return json(request.parameter("scope") == "repository:a:pull"_L1
                                && request.parameter("service") == "x,y"_L1
                            ? "{'access_token': 'T'}"
                            : "{}");
        });
        const LoopbackServer registry([&](const Request &request) {
            if (request.headers["authorization"] != "Bearer T")
                return Reply{401,
                             {},
                             {{"www-authenticate", "Bearer realm=\"" + realm.origin().toUtf8()
                                                       + "/t\",service=\"x,y\""}}};
            if (request.parameter("last").isEmpty())
                return json("{'tags': ['1']}",
                            {{"link", "</v2/a/tags/list?last=1>; rel=\"next\""}});
            return Reply{307, {}, {{"location", elsewhere.origin().toUtf8()}}};
        });
        QCOMPARE(ask(test::Cli(), "tags", hostOf(registry) + "/a"_L1).out, "3\n1\n");
        QCOMPARE(realm.requests().size(), 1);
        QVERIFY(!elsewhere.requests().first().headers.contains("authorization"));
    }

    void aCheckIsNoPull()
    {
        const LoopbackServer registry([](const Request &) { return json({}); });
        QCOMPARE(ask(test::Cli(), "check", hostOf(registry) + "/a"_L1).out, "found\n");
        QCOMPARE(registry.requests().size(), 1);
        QCOMPARE(registry.requests().first().method, "HEAD");
    }

    void oddAnswersAreNamed()
    {
        Reply reply;
        LoopbackServer registry([&](const Request &) { return reply; });
        const test::Cli cli;
        const QString image = hostOf(registry) + "/a"_L1;
        reply = json("{'schemaVersion': 2}", {{"docker-content-digest", "sha256:00"}});
        VERIFY_CONTAINS(ask(cli, "pin", image).err, "does not match its digest");
        reply = json("{'tags': ['1']}", {{"link", "</v2/a/tags/list>; rel=next"}});
        QCOMPARE(ask(cli, "tags", image).out, "1\n");
        reply = {200, {}, {{"content-type", "text/html"}}};
        QCOMPARE(ask(cli, "check", image).out, "unknown\n");
        reply = {429};
        VERIFY_CONTAINS(ask(cli, "check", image).err, "too many requests");
        reply = {302, {}, {{"location", "/again"}}};
        VERIFY_CONTAINS(ask(cli, "check", image).err, "redirects without end");
        registry.setDown(true);
        QCOMPARE(ask(cli, "check", image).out, "unknown\n");
    }

    void aLoginLiftsTheLimitOnStrangers()
    {
        const LoopbackServer realm([](const Request &request) {
            return json(request.headers.contains("authorization") ? "{'token': 'alice'}"
                                                                  : "{'token': 'stranger'}");
        });
        const LoopbackServer registry([&](const Request &request) {
            const QByteArray who = request.headers["authorization"];
            if (who.isEmpty())
                return Reply{
                    401, {}, {{"www-authenticate", "Bearer realm=" + realm.origin().toUtf8()}}};
            return who == "Bearer alice" ? json({}) : Reply{429};
        });
        test::Cli cli;
        const QString image = hostOf(registry) + "/a"_L1;
        VERIFY_CONTAINS(ask(cli, "check", image).err, "too many requests");
        // This is where "podman login" writes.
        QVERIFY(QDir().mkpath(cli.path(u"containers"_s)));
        cli.setVariable("XDG_RUNTIME_DIR", cli.path({}));
        test::writeFile(cli.path(u"containers/auth.json"_s),
                        authsFor(hostOf(registry), "pw").replace('\'', '"'));
        const test::Cli::Outcome found = ask(cli, "check", image);
        QCOMPARE(found.out, "found\n");
        QVERIFY2(!found.err.contains("login"), found.err);
    }

    void onlyARefusalOfTheTokenServiceMeansPrivate()
    {
        int status = 0;
        const LoopbackServer realm([&](const Request &) { return Reply{status}; });
        const LoopbackServer registry([&](const Request &) {
            return Reply{
                401, {}, {{"www-authenticate", "Bearer realm=" + realm.origin().toUtf8()}}};
        });
        for (const auto &[code, said] : {std::pair(403, "private, or not there"),
                                         {429, "too many requests"},
                                         {503, "the status 503"}}) {
            status = code;
            VERIFY_CONTAINS(ask(test::Cli(), "check", hostOf(registry) + "/a"_L1).err, said);
        }
    }

    void smallPagesDoNotShortenTheListOfTags()
    {
        const LoopbackServer registry([](const Request &request) {
            const QByteArray next = QByteArray::number(request.parameter("last").toInt() + 1);
            return json("{'tags': ['" + next + "']}",
                        {{"link", next == "40" ? QByteArray() : "<?last=" + next + ">; rel=next"}});
        });
        QCOMPARE(ask(test::Cli(), "tags", hostOf(registry) + "/a"_L1).out.count('\n'), 40);
    }
};

JOBSMITH_TEST(TestRegistries)
#include "tst_Registries.moc"
