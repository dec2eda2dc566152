#include "formats/JobFile.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/RealCluster.h"
#include "support/SampleJobs.h"
#include "support/SampleManifests.h"
#include "support/Suite.h"
#include "support/Tunnel.h"
#include "templates/Templates.h"

#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>

using namespace jobsmith;

namespace cluster = test::cluster;

namespace {

/// Who the server takes the user of such a kubeconfig for, or why it does not.
QByteArray whoAmI(const test::Cli &cli, const QByteArray &user, const QByteArray &clusterKeys = {})
{
    QFile::copy(cluster::path(u"pki/ca.crt"_s), cli.path(u"ca.crt"_s));
    test::writeFile(cli.path(u"config"_s), "current-context: x\ncontexts: [{name: x, context: "
                                           "{cluster: c, user: u}}]\nusers: [{name: u, user: {"
                                               + user
                                               + "}}]\n"
                                                 "clusters: [{name: c, cluster: {server: '"
                                               + cluster::server()
                                               + "', certificate-authority: ca.crt, " + clusterKeys
                                               + "}}]\n");
    cli.run({"target", "add", "k", "--kind", "kubernetes", "--kubeconfig", "config", "--yes"});
    return cli.run({"target", "login", "k", "--yes"}).err;
}

QByteArray userToken()
{
    return test::contentOf(cluster::path(u"pki/tokens.csv"_s)).split(',').first();
}

test::Cli::Outcome dryRun(const test::Cli &cli, const QByteArray &text,
                          const QByteArrayList &options = {})
{
    return cli.run(QByteArrayList{"submit", "-", "--target", "kube", "--dry-run"} + options, text);
}

} // namespace

/// Nothing here needs a node, and no pod is started.
class TestRealServer : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const QByteArray reason = cluster::whyNot(false);
        if (!reason.isEmpty())
            QSKIP(reason);
    }

    void everyKindOfCredentialSignsIn()
    {
        test::Cli cli;
        const QByteArray pki = cluster::path(u"pki"_s).toUtf8();
        const QByteArray ec =
            "client-certificate: " + pki + "/admin.crt, client-key: " + pki + "/admin.key";
        VERIFY_CONTAINS(whoAmI(cli, ec), "Signed in as admin");
        VERIFY_CONTAINS(whoAmI(cli, "token: " + userToken()), "Signed in as user");
        VERIFY_CONTAINS(whoAmI(cli, "token: wrong"), "refuses the credentials");
        test::writeFile(cli.path(u"token"_s), userToken() + '\n');
        VERIFY_CONTAINS(whoAmI(cli, "token: wrong, tokenFile: token"), "Signed in as user");

        QProcess openssl;
        openssl.setWorkingDirectory(cli.path({}));
        openssl.start(
            u"openssl"_s,
            u"req -x509 -newkey rsa:2048 -nodes -subj /CN=rsa-user -keyout rsa.key -out rsa.crt -addext basicConstraints=CA:FALSE -CA %1/ca.crt -CAkey %1/ca.key"_s
                .arg(cluster::path(u"pki"_s))
                .split(u' '));
        QVERIFY(openssl.waitForFinished());
        VERIFY_CONTAINS(whoAmI(cli, "client-certificate: rsa.crt, client-key: rsa.key"),
                        "Signed in as rsa-user");

        const QJsonObject status{
            {u"clientCertificateData"_s,
             QString::fromLatin1(test::contentOf(cli.path(u"rsa.crt"_s)))},
            {u"clientKeyData"_s, QString::fromLatin1(test::contentOf(cli.path(u"rsa.key"_s)))}};
        test::writeFile(cli.path(u"reply"_s),
                        QJsonDocument({{u"apiVersion"_s, u"client.authentication.k8s.io/v1beta1"_s},
                                       {u"status"_s, status}})
                            .toJson());
        cli.addProgram("login", "cat reply");
        VERIFY_CONTAINS(
            whoAmI(
                cli,
                "exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: ./bin/login}"),
            "Signed in as rsa-user");

        cli.setVariable("JOBSMITH_TOKEN", QString::fromLatin1(userToken()));
        VERIFY_CONTAINS(whoAmI(cli, ec), "Signed in as user");
    }

    void theServersNameAndAProxyAreHonoured()
    {
        const test::Cli cli;
        const QByteArray user = "token: " + userToken();
        VERIFY_CONTAINS(whoAmI(cli, user, "tls-server-name: kubernetes"), "Signed in");
        VERIFY_CONTAINS(whoAmI(cli, user, "tls-server-name: other"), "is not trusted");
        const test::Tunnel proxy;
        VERIFY_CONTAINS(whoAmI(cli, user, "proxy-url: '" + proxy.address() + "'"), "Signed in");
        QCOMPARE_GT(proxy.connections(), 0);
    }

    void theReferenceManifestsPassAStrictDryRun()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin");
        int count = 0;
        for (const QString &path :
             (test::filesUnder(test::referencePath(u"kubernetes/jobs"_s))
              + test::filesUnder(test::referencePath(u"public-jobs/volcano"_s)))
                 .filter(u".yaml"_s)) {
            const JobFile file =
                JobFile::read(QString::fromUtf8(test::contentOf(path))
                                  .remove(QRegularExpression(u"\\bnamespace: .*"_s))
                                  .toUtf8());
            for (const Job &job : file.firstError() ? QList<Job>() : file.jobs()) {
                const test::Cli::Outcome outcome =
                    dryRun(cli, file.text(), {"--job", job.name.toUtf8()});
                QVERIFY2(outcome.status == 0 && !outcome.out.contains("still to come"),
                         path.toUtf8() + outcome.err.right(600));
                ++count;
            }
        }
        QCOMPARE_GE(count, 30);
    }

    void everyTemplateAndOpenPaiExamplePassesOneInBothForms()
    {
        QByteArrayList texts;
        for (const Template &each : templates::builtIn())
            texts << each.text;
        for (const QString &path :
             (test::filesUnder(test::referencePath(u"openpai/jobs"_s))
              + test::filesUnder(test::referencePath(u"public-jobs/openpai-v2"_s)))
                 .filter(u".y"_s))
            texts << test::contentOf(path);
        texts.removeIf([](const QByteArray &text) {
            const JobFile file = JobFile::read(text);
            return file.firstError() || file.jobs().size() > 1;
        });
        QCOMPARE_GT(texts.size(), 50);
        for (const QByteArray &scheduler : {"volcano"_ba, "default"_ba}) {
            const test::Cli cli;
            cluster::addTo(cli, "user", {"--scheduler", scheduler});
            for (const QByteArray &text : std::as_const(texts)) {
                const test::Cli::Outcome outcome = dryRun(cli, text);
                QVERIFY2((outcome.status == 0 && !outcome.out.contains("still to come"))
                             || (scheduler == "default" && outcome.err.contains("differ in more")),
                         text.left(200) + outcome.err.right(600));
            }
        }
    }

    void itUsesVolcanoWhereThereIsOne()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user");
        VERIFY_CONTAINS(dryRun(cli, test::job()).out, "converted to a Volcano Job");
        VERIFY_CONTAINS(dryRun(cli, test::batchJob("plain", "true")).out, "as written");
        cli.run({"target", "edit", "kube", "--scheduler", "default"});
        VERIFY_CONTAINS(dryRun(cli, test::job()).out, "converted to an Indexed Job");
    }

    void theServersErrorsPointAtTheirLines()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin");
        const QList<std::pair<QByteArray, QByteArray>> cases{
            {test::volcanoJob(
                 test::volcanoTask("a", 1, "true")
                 + test::volcanoTask("b", 1, "true", "securityContext:\n  runAsUsr: 1")),
             "runAsUsr"},
            {test::volcanoJob(
                 test::volcanoTask("a", 1, "true", "securityContext:\n  runAsUser: me")),
             "runAsUser"},
            {test::batchJob("a", "true", {}, "dnsPolicy: Odd"), "dnsPolicy"},
            {test::batchJob("a", "true", "tty: sure"), "tty"},
            {test::batchJob("a\n  namespace: nowhere", "true"), "namespace"},
            {test::volcanoJob()
                 + "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndate: {}\n",
             "date:"}};
        for (const auto &[text, key] : cases) {
            const test::Cli::Outcome outcome =
                cli.run({"submit", "-", "--target", "kube", "--yes"}, text);
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.err,
                            "error: -:"
                                + QByteArray::number(text.left(text.indexOf(key)).count('\n') + 1)
                                + ':');
        }
        VERIFY_CONTAINS(
            dryRun(cli, test::volcanoJob(test::volcanoTask(
                            "a", 1, "true",
                            "resources: {requests: {cpu: 0.5}}\nenv: [{name: A, value: 1}]")))
                .out,
            "sent as text");
    }

    void otherDocumentsNeedConsentAndAreNeverOverwritten()
    {
        const test::Cli cli;
        cluster::addTo(cli, "admin");
        const QByteArray text =
            "{apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: fresh}, stringData: "
            "{k: canary}}\n---\n"
            "{apiVersion: v1, kind: Namespace, metadata: {name: fresh}}\n---\n"
            + test::volcanoJob().replace("sample", "sample\n  namespace: fresh");
        const QByteArrayList submit{"submit", "-", "--target", "kube"};
        const test::Cli::Outcome unasked = cli.run(submit, text);
        QCOMPARE(unasked.status, 1);
        VERIFY_CONTAINS(unasked.err, "Namespace fresh, Secret keys");
        QVERIFY(!cluster::kubectl("get namespaces").contains("fresh"));

        QCOMPARE(cli.run(submit + QByteArrayList{"--yes"}, text).status, 0);
        const test::Cli::Outcome again = cli.run(submit + QByteArrayList{"--yes"}, text);
        VERIFY_CONTAINS(again.err, "The next free name is \"sample-2\".");
        VERIFY_CONTAINS(again.err, "left alone: Namespace fresh, Secret keys");
        VERIFY_CONTAINS(
            cli.run(submit + QByteArrayList{"--yes"}, QByteArray(text).replace("canary", "other"))
                .err,
            "overwrites nothing");
        QCOMPARE(cluster::kubectl("get jobs.batch.volcano.sh,secrets -n fresh -o name").count('\n'),
                 3);
        QCOMPARE(test::filesHolding(cli.home(), "canary"), QStringList());
    }

    void aUserOfOneNamespaceCanDoAllButKnowTheFit()
    {
        const test::Cli cli;
        cluster::addTo(cli, "user");
        const QByteArray text = test::volcanoJob().replace("sample", "limited");
        QCOMPARE(cli.run({"validate", "-", "--target", "kube", "--json"}, text)
                     .json()[0]["fit"_L1]["verdict"_L1],
                 u"unknown"_s);
        const QByteArray id = cli.submit(text, {"--target", "kube"});
        VERIFY_CONTAINS(cli.status(id)["message"_L1].toString(), u"Volcano has not taken it up"_s);
        VERIFY_CONTAINS(cli.run({"list", "--target", "kube"}).out, id);

        const test::Cli colleague;
        cluster::addTo(colleague, "admin", {"--namespace", "team"});
        QVERIFY(!colleague.run({"list", "--target", "kube"}).out.contains("limited"));
        const QByteArray clone = colleague.run({"clone", "limited", "--target", "kube"}).out;
        VERIFY_CONTAINS(dryRun(colleague, clone).out, "\"limited-2\"");

        VERIFY_CONTAINS(cli.run({"stop", id}).err, ": stopped.");
        QVERIFY(!cluster::kubectl("get jobs.batch.volcano.sh -n team").contains("limited"));
    }

    void theVerdictAgreesWithTheNamespacesAdmission_data()
    {
        QTest::addColumn<QByteArray>("resources");
        QTest::addColumn<bool>("isAdmitted");
        const auto row = [](const char *resources, bool isAdmitted) {
            QTest::newRow(resources) << QByteArray(resources) << isAdmitted;
        };
        row("limits: {cpu: 1, memory: 1Gi}", true);
        row("limits: {cpu: 3, memory: 1Gi}", false);
        row("limits: {cpu: 50m, memory: 1Gi}", false);
        row("limits: {cpu: 1, memory: 5Gi}", false);
        row("limits: {cpu: 1}", false);
        row("requests: {memory: 1Gi}", true);
        row("requests: {cpu: 2500m, memory: 1Gi}", false);
    }

    void theVerdictAgreesWithTheNamespacesAdmission()
    {
        QFETCH(const QByteArray, resources);
        QFETCH(const bool, isAdmitted);
        cluster::kubectl(
            "apply -f -",
            "---\n{apiVersion: v1, kind: Namespace, metadata: {name: ruled}}\n---\n"
            "{apiVersion: v1, kind: ServiceAccount, metadata: {name: own, namespace: ruled}}\n---\n"
            "{apiVersion: v1, kind: LimitRange, metadata: {name: sizes, namespace: ruled}, spec: "
            "{limits: [{type: Container, min: {cpu: 100m}, max: {cpu: 2}}]}}\n---\n"
            "{apiVersion: v1, kind: ResourceQuota, metadata: {name: share, namespace: ruled}, "
            "spec: {hard: {requests.memory: 4Gi}}}\n---\n"
            "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: all, "
            "namespace: ruled}, rules: [{apiGroups: ['*'], resources: ['*'], verbs: ['*']}]}\n---\n"
            "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: all, "
            "namespace: ruled}, roleRef: {kind: Role, name: all, apiGroup: "
            "rbac.authorization.k8s.io}, subjects: [{kind: User, name: user}]}\n");
        cluster::kubectl("patch resourcequota share -n ruled --subresource=status --type=merge "
                         "--patch-file=/dev/stdin",
                         "status: {hard: {requests.memory: 4Gi}, used: {requests.memory: 0}}");
        const test::Cli cli;
        cluster::addTo(cli, "user", {"--namespace", "ruled"});
        const QJsonValue fit =
            cli.run({"validate", "-", "--target", "kube", "--json"},
                    test::batchJob("a", "true", "resources: {" + resources + '}'))
                .json()[0]["fit"_L1];
        QCOMPARE(fit["verdict"_L1].toString(), isAdmitted ? u"unknown"_s : u"never-fits"_s);
        QCOMPARE(fit["message"_L1].toString().contains("The quota of ruled has room"_L1),
                 isAdmitted);

        test::writeFile(cli.path(u"pod.yaml"_s),
                        "---\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: "
                        "{serviceAccountName: own, containers: [{name: c, image: i, resources: {"
                            + resources + "}}]}}");
        const test::Cli::Outcome admission = cli.runShell(
            "kubectl --cache-dir cache --kubeconfig " + cluster::path(u"kubeconfig"_s).toUtf8()
            + " create -n ruled --dry-run=server -f pod.yaml");
        QVERIFY2((admission.status == 0) == isAdmitted, admission.err);
    }

    void anExportedJobCanBeSentAgain()
    {
        cluster::kubectl(
            "create -n team -f -",
            test::batchJob("exported", "true").replace("backoffLimit: 0", "suspend: true"));
        const QByteArray exported = cluster::kubectl("get -n team jobs.batch exported -o yaml");
        cluster::kubectl("delete -n team jobs.batch exported");
        VERIFY_CONTAINS(exported, "controller-uid");
        const test::Cli cli;
        cluster::addTo(cli, "user");
        const test::Cli::Outcome sent = dryRun(cli, exported);
        QVERIFY2(sent.status == 0, sent.err);
        const QByteArray converted = cli.run({"convert", "-", "--to", "volcano"}, exported).out;
        VERIFY_CONTAINS(converted, "batch.volcano.sh");
        QVERIFY(!converted.contains("controller-uid") && !converted.contains("job-name"));
    }
};

JOBSMITH_TEST(TestRealServer)
#include "tst_RealServer.moc"
