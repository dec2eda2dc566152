#include "support/Checks.h"
#include "support/Files.h"
#include "support/LoopbackServer.h"
#include "support/RealRegistry.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "support/TestWindow.h"

#include <QListWidget>

using namespace jobsmith;
using test::job;
using test::RealRegistry;
using test::role;
using test::TestWindow;

class TestImagePicker : public QObject
{
    Q_OBJECT

private slots:
    void theCatalogueChangesOneRoleAndRemembers()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        const QByteArray before = job(role("a", {"ls"}) + role("b", {"ls"}));
        ui.open(before);
        ui.click("Find an image");
        ui.choose("Framework", "MindSpore");
        ui.choose("Hardware", "CPU");
        QCOMPARE(ui.get<QListWidget>("Catalogue").count(), 1);
        ui.clickRow("Catalogue", 0);
        ui.click("Use image");
        const QList<Role> roles = JobFile::read(ui.documentText()).jobs()[0].roles;
        QCOMPARE(roles[0].image, u"mindspore/mindspore-cpu:1.1.0"_s);
        QCOMPARE(roles[1].image, u"ubuntu"_s);

        ui.click("Find an image");
        QCOMPARE(ui.get<QListWidget>("Catalogue").item(0)->text(), u"MindSpore 1.1.0 with CPU"_s);
        ui.click("Cancel");
        ui.click("Job name");
        ui.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(ui.documentText(), before);
    }

    void aPrivateImageIsFoundPinnedAndGivenItsLogin()
    {
        if (test::lacksProgram("docker-registry"))
            QSKIP("docker-registry is not installed.");
        RealRegistry registry(RealRegistry::Access::WithPassword);
        registry.push(u"train"_s, u"1.9"_s);
        const QString digest =
            registry.push(u"train"_s, u"1.10"_s, 2000).value("digest"_L1).toString();
        const QByteArray host = registry.host().toUtf8();
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(job());
        ui.click("Find an image");
        ui.fill("Image", host + "/train\n");
        TRY_CONTAINS(ui.textIfShown("Image status"), "Could not check"_L1);

        qputenv("DOCKER_AUTH_CONFIG", "{\"auths\": {\"" + host + "\": {\"auth\": \""
                                          + ("alice:"_ba + RealRegistry::password).toBase64()
                                          + "\"}}}");
        ui.click("Check");
        TRY_CONTAINS(ui.textIfShown("Image status"), "Missing"_L1);
        ui.clickTab("Image sources", 2);
        QTRY_COMPARE(ui.get<QListWidget>("Tags").count(), 2);
        ui.clickRow("Tags", 0);
        ui.click("Check");
        TRY_CONTAINS(ui.textIfShown("Image status"), "The job needs that login too"_L1);
        ui.click("Pin digest");
        TRY_CONTAINS(ui.textIfShown("Image status"), "2.0 kB"_L1);
        ui.click("Pull it with a login");
        ui.click("Use my Docker login");
        qunsetenv("DOCKER_AUTH_CONFIG");
        ui.click("Use image");

        const JobFile file = JobFile::read(ui.documentText());
        QCOMPARE(file.diagnostics().value(0).message, QString());
        QCOMPARE(file.fieldText({Field::Image}), registry.host() + "/train:1.10@"_L1 + digest);
        QCOMPARE(file.secrets().value(0).name, u"secrets.docker_password"_s);
        QCOMPARE(file.secrets().value(0).value, RealRegistry::password);
        QCOMPARE(test::filesHolding(cli.home(), "canary"), QStringList());
    }

    void aLoginIsNotShownToAnotherRegistry()
    {
        const test::LoopbackServer other([](const test::Request &) {
            return test::Reply{401, {}, {{"www-authenticate", "Basic"}}};
        });
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(job().replace(
            "ubuntu", "a.test/x, auth: {username: me, password: CANARY, registryuri: a.test}"));
        ui.click("Find an image");
        QCOMPARE(ui.textOf("Registry user"), u"me"_s);
        ui.fill("Image", other.origin().section(u'/', -1).toUtf8() + "/x\n");
        TRY_CONTAINS(ui.textIfShown("Image status"), "Could not check"_L1);
        QCOMPARE(other.requests().size(), 1);
        QVERIFY(!other.requests().first().headers.contains("authorization"));
    }

    void aLoginThatTheUserLeavesAloneStays()
    {
        const test::Cli cli;
        TestWindow ui(cli);
        QByteArray text = job().replace("ubuntu", "a.test/x, auth: {username: <% $secrets.u %>, "
                                                  "password: p, registryuri: 'a.test:443'}")
                          + "secrets: {u: me}\n";
        ui.open(text);
        ui.click("Find an image");
        ui.fill("Image", "a.test/y");
        ui.click("Use image");
        QCOMPARE(ui.documentText(), text.replace("test/x", "test/y"));
    }

    void thePickerCanBeClosedWhileACredentialHelperWaits()
    {
        test::Cli cli;
        const QByteArray marker = cli.path(u"bin/docker-credential-slow"_s).toUtf8();
        cli.addProgram("docker-credential-slow", "while :; do sleep 0.1; done");
        test::writeFile(cli.path(u"config.json"_s), "{\"credsStore\": \"slow\"}");
        qputenv("DOCKER_CONFIG", cli.path({}).toUtf8());
        TestWindow ui(cli);
        ui.open(job());
        for (const char *control : {"Find an image", "Pull it with a login", "Use my Docker login"})
            ui.click(control);
        qputenv("DOCKER_CONFIG", "/nonexistent");
        QTRY_VERIFY(!test::processesWith(marker).isEmpty());
        ui.click("Cancel");
        QTRY_VERIFY(test::processesWith(marker).isEmpty());
    }

    void dockerHubIsSearchedOnRequest()
    {
        const test::LoopbackServer hub([](const test::Request &) {
            return test::Reply{
                200, "{\"results\": [{\"repo_name\": \"a/b\"}, {\"repo_name\": \"<b>\"}]}"};
        });
        const test::Cli cli;
        TestWindow ui(cli);
        ui.workspace().registries().setHubAddress(QUrl(hub.origin()));
        ui.open(job());
        ui.click("Find an image");
        ui.clickTab("Image sources", 1);
        ui.fill("Search Docker Hub", "c++ & x\n");
        QTRY_COMPARE(ui.get<QListWidget>("Docker Hub results").count(), 1);
        QCOMPARE(hub.requests().size(), 1);
        QCOMPARE(hub.requests().first().parameter("query"), u"c++ & x"_s);
        ui.clickRow("Docker Hub results", 0);
        QCOMPARE(ui.textOf("Image"), u"a/b"_s);
    }

    void offlineNothingIsHeldBack()
    {
        test::LoopbackServer registry(
            [](const test::Request &) { return test::Reply{.fault = test::Reply::Fault::Stall}; });
        const QByteArray image = registry.origin().section(u'/', -1).toUtf8() + "/x";
        const test::Cli cli;
        TestWindow ui(cli);
        ui.open(job());
        ui.click("Find an image");
        ui.fill("Image", "Py/Torch");
        VERIFY_CONTAINS(ui.textOf("Image status"), u"lower-case"_s);
        ui.fill("Image", image + '\n');
        QTRY_COMPARE(registry.requests().size(), 1);
        ui.click("Use image");
        QCOMPARE(ui.textOf("Docker image").toUtf8(), image);
        QVERIFY(ui.get("Submit").isEnabled());
    }
};

JOBSMITH_TEST(TestImagePicker)
#include "tst_ImagePicker.moc"
