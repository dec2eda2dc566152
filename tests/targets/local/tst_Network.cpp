#include "support/Checks.h"
#include "support/Cli.h"
#include "support/Files.h"
#include "support/LoopbackServer.h"
#include "support/SampleJobs.h"
#include "support/SampleManifests.h"
#include "support/Suite.h"

#include <QJsonArray>
#include <QLocalServer>
#include <QProcess>
#include <QTcpSocket>
#include <QUuid>

using namespace jobsmith;

namespace {

const QByteArrayList inSandbox{"--isolation", "sandbox"};

QByteArray answerAt(int port)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, quint16(port));
    return socket.waitForReadyRead(1000) ? socket.readAll() : QByteArray();
}

/// Answers each connection with the name of its host.
QByteArray greeterOn(const QByteArray &port)
{
    return "python3 -c \"import socket as s; l = s.create_server(('', " + port
           + ")); [l.accept()[0].send(s.gethostname().encode()) for _ in range(999)]\"";
}

} // namespace

class TestNetwork : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        if (!test::sandboxWorks())
            QSKIP("This system forbids sandboxes.");
    }

    void aJobReachesNoServiceOfThisComputer()
    {
        const test::LoopbackServer server([](const test::Request &) { return test::Reply(); });
        QLocalServer abstract;
        abstract.setSocketOptions(QLocalServer::AbstractNamespaceOption);
        const QByteArray name = QUuid::createUuid().toByteArray(QUuid::Id128);
        QVERIFY(abstract.listen(QString::fromLatin1(name)));
        const QByteArray port = QByteArray::number(server.serverPort());
        const QByteArray job = test::job(test::role(
            "main", {"(</dev/tcp/127.0.0.1/" + port + ") 2>/dev/null && echo loopback || true",
                     "grep -q " + name + " /proc/net/unix && echo abstract || true"}));
        const test::Cli cli;
        for (const auto &[isolation, reached] :
             {std::pair("none", "loopback\nabstract\n"), {"sandbox", ""}}) {
            const QByteArray id = cli.submit(job, {"--isolation", isolation});
            QCOMPARE(cli.wait(id)["state"_L1], u"succeeded"_s);
            QCOMPARE(cli.log(id), reached);
        }
    }

    void eachPodHasItsOwnAddressAndAPortOnLoopback()
    {
        const test::Cli cli;
        const QByteArray id =
            cli.submit(test::volcanoJob(
                           test::volcanoTask("a", 2, greeterOn("80"),
                                             "ports: [{name: web, containerPort: 80}]")
                               + test::volcanoTask(
                                   "b", 1,
                                   "for host in sample-a-0.sample sample-a-1.sample; do\n"
                                   "until cat </dev/tcp/$host/80; do sleep 0.1; done 2>/dev/null\n"
                                   "done; echo; sleep 600"),
                           "plugins: {svc: []}"),
                       inSandbox);
        QTRY_COMPARE_WITH_TIMEOUT(cli.log(id, "b"), "sample-a-0sample-a-1\n"_ba, 30'000);
        const QJsonArray tasks = cli.status(id)["tasks"_L1].toArray();
        for (const int index : {0, 1})
            QCOMPARE(answerAt(tasks[index]["ports"_L1]["web"_L1][0].toInt()),
                     "sample-a-" + QByteArray::number(index));
        cli.run({"stop", id});
        QCOMPARE(answerAt(tasks[0]["ports"_L1]["web"_L1][0].toInt()), QByteArray());
    }

    void theWayOutLeadsEverywhereButToLoopback_data()
    {
        QTest::addColumn<QByteArrayList>("broken");
        QTest::addColumn<QByteArray>("reached");
        QTest::newRow("slirp4netns") << QByteArrayList{"pasta"} << "192.0.2.1\n"_ba;
        QTest::newRow("pasta") << QByteArrayList{"slirp4netns"} << "192.0.2.1\n"_ba;
        QTest::newRow("neither") << QByteArrayList{"slirp4netns", "pasta"} << ""_ba;
    }

    void theWayOutLeadsEverywhereButToLoopback()
    {
        QFETCH(const QByteArrayList, broken);
        QFETCH(const QByteArray, reached);
        if (!QFileInfo(u"/dev/net/tun"_s).isWritable())
            QSKIP("This machine withholds /dev/net/tun.");
        if (test::lacksProgram("slirp4netns") || test::lacksProgram("pasta"))
            QSKIP("This needs slirp4netns and pasta.");
        test::Cli cli;
        for (const QByteArray &program : broken)
            cli.breakProgram(program.constData(), "cannot open /dev/net/tun");
        test::writeFile(
            cli.path(u"job.yaml"_s),
            test::job(
                test::role("main", {"for host in 192.0.2.1 127.0.0.1 198.19.254.2 198.19.254.3; do "
                                    "timeout 2 bash -c \"</dev/tcp/$host/8000\" 2>/dev/null && "
                                    "echo $host; done || true"})));
        const test::Cli::Outcome outcome =
            cli.runShell("unshare --user --map-root-user --net bash "
                         + test::projectPath(u"tests/targets/local/small-internet.sh"_s).toUtf8()
                         + " jobsmith-cli submit job.yaml --isolation sandbox --follow");
        QVERIFY2(outcome.status == 0, outcome.err);
        QCOMPARE(outcome.out.mid(outcome.out.indexOf('\n') + 1), reached);
        QCOMPARE(outcome.err.contains("no way out"), reached.isEmpty());
    }

    void dockerGetsANetworkForEachRun()
    {
        test::Cli cli;
        cli.addProgram("docker", "echo \"$*\" | head -c 600 | tr '\\n' ' ' >> "
                                     + cli.path(u"calls"_s).toUtf8() + "; echo >> "
                                     + cli.path(u"calls"_s).toUtf8());
        const QByteArray id = cli.submit(test::job(), {});
        cli.wait(id);
        TRY_CONTAINS(QString::fromUtf8(test::contentIfAny(cli.path(u"calls"_s))),
                     QString::fromUtf8("network rm jobsmith-" + id));
        const QByteArray calls = test::contentOf(cli.path(u"calls"_s));
        VERIFY_CONTAINS(calls, "network create jobsmith-" + id);
        VERIFY_CONTAINS(calls, "--network=jobsmith-" + id);
        VERIFY_CONTAINS(calls, "--publish=127.0.0.1:");
    }
};

JOBSMITH_TEST(TestNetwork)
#include "tst_Network.moc"
