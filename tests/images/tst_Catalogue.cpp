#include "images/Catalogue.h"
#include "images/VersionOrder.h"
#include "job/ImageReference.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <QTemporaryDir>

using namespace jobsmith;
using images::Catalogue;

class TestCatalogue : public QObject
{
    Q_OBJECT

private slots:
    void references_data()
    {
        QTest::addColumn<QString>("meaning");
        const QByteArray digest = "sha256:" + QByteArray(64, 'a');
        QTest::newRow("python") << "docker.io library/python latest";
        QTest::newRow("index.docker.io/a/b:2.9.1-cuda12.8") << "docker.io a/b 2.9.1-cuda12.8";
        QTest::newRow("localhost:5000/rocm/pytorch") << "localhost:5000 rocm/pytorch latest";
        QTest::newRow("myhost:5000") << "docker.io library/myhost 5000";
        QTest::newRow("myhost/train") << "docker.io myhost/train latest";
        QTest::newRow("MyHost/train") << "MyHost train latest";
        QTest::newRow("[::1]:5000/a__b") << "[::1]:5000 a__b latest";
        QTest::newRow(("quay.io/foo:1@" + digest).constData())
            << QString::fromLatin1("quay.io foo " + digest);
        for (const char *bad : {"pytorch/PyTorch", "python:", "https://quay.io/foo", "a:1+2",
                                "a@sha256:12", "a b", "", "a/../b", "h:99999/a"})
            QTest::newRow(bad) << "image-invalid";
        QTest::newRow(digest.sliced(7).constData()) << "image-invalid";
        for (const char *open : {"${IMAGE}", "{{ image }}"})
            QTest::newRow(open) << "image-unresolved";
    }

    void references()
    {
        QFETCH(QString, meaning);
        const auto image = ImageReference::parse(QString::fromLatin1(QTest::currentDataTag()));
        QCOMPARE(image ? QStringList({image->host, image->path, image->version()}).join(u' ')
                       : test::errorCode(image),
                 meaning);
    }

    void tagsAreInVersionOrder()
    {
        const QStringList sorted =
            u"latest 2.13.0 2.13.0-cuda13.0 2.13.0-cuda9.2 2.13.0rc1 v2.10 2.9.1 2.9 rocm10 rocm7 9f86d081884c"_s
                .split(u' ');
        QStringList lexical = sorted;
        lexical.sort();
        QCOMPARE(images::inVersionOrder(lexical), sorted);
    }

    void itHasThePresetsAndEachFramework()
    {
        const Catalogue catalogue = Catalogue::load({}, {});
        for (const images::Entry &entry : catalogue.entries)
            VERIFY_OK(ImageReference::parse(entry.image));
        QCOMPARE(catalogue.matching({u"openpai/standard"_s}).size(), 10);
        QCOMPARE(
            catalogue.matching({u"1.15"_s, u"TensorFlow"_s, images::Hardware::Gpu}).value(0).label,
            u"TensorFlow 1.15.0 + Python 3.6 with GPU, CUDA 10.0"_s);
        QCOMPARE(catalogue.matching({{}, u"MindSpore"_s, images::Hardware::Cpu}).size(), 1);
        for (const QString &word : {u"jax"_s, u"ROCm pytorch"_s, u"jupyter"_s})
            QVERIFY(!catalogue.matching({word}).isEmpty());
    }

    void recentAndOwnImagesComeFirst()
    {
        const QTemporaryDir folder;
        const QString path =
            test::writeFile(folder.filePath(u"images.json"_s),
                            "{\"version\": 1, \"images\": [{\"image\": \"lab/base\"}]}");
        const Catalogue catalogue =
            Catalogue::load({folder.path(), {}}, {u"python:3.12-slim"_s, u"mine"_s});
        QCOMPARE(catalogue.entries[0].label, u"Python 3.12"_s);
        QCOMPARE(catalogue.entries[1].image, u"mine"_s);
        QCOMPARE(catalogue.entries[2].image, u"lab/base"_s);
        QCOMPARE(catalogue.matching({u"3.12-slim"_s}).size(), 1);

        test::writeFile(path, "{");
        const Catalogue builtIn = Catalogue::load({folder.path(), {}}, {});
        QVERIFY(builtIn.problem && !builtIn.entries.isEmpty());
    }
};

JOBSMITH_TEST(TestCatalogue)
#include "tst_Catalogue.moc"
