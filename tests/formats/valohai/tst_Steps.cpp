#include "formats/JobFile.h"
#include "formats/Registry.h"
#include "formats/Runtime.h"
#include "support/Checks.h"
#include "support/Files.h"
#include "support/Suite.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace jobsmith;

namespace {

const QByteArray project = "# prices: 0.10 an hour\n"
                           "- step:\n"
                           "    name: train # the main one\n"
                           "    image: 'python:3.12'\n"
                           "    command: python train.py {parameter:rate}\n"
                           "    parameters:\n"
                           "      - {name: rate, type: float, default: 0.1, max: 1.0}\n"
                           "\n"
                           "- pipeline:\n"
                           "    name: all\n"
                           "    nodes:\n"
                           "      - {name: train, type: execution, step: train} # first\n"
                           "    edges: []\n";

JobFile asSteps(const QByteArray &text)
{
    return JobFile::read(text, findFormat(u"valohai"_s));
}

QByteArray after(const JobEdit &edit, const QByteArray &text = project)
{
    const Result<JobFile> edited = asSteps(text).edited(edit);
    return edited ? edited->text() : edited.error().message.toUtf8();
}

QByteArray replacing(const char *old, const char *replacement)
{
    return QByteArray(project).replace(old, replacement);
}

} // namespace

class TestSteps : public QObject
{
    Q_OBJECT

private slots:
    void verdictsAndCommandsAreThoseOfValohai()
    {
        SKIP_WITHOUT_REFERENCE();
        const QList<QJsonObject> records = test::referenceRecords(u"valohai/verdicts.jsonl"_s);
        QCOMPARE(records.size(), 62);
        QStringList disagreements;
        for (const QJsonObject &record : records) {
            const QString name = record["name"_L1].toString();
            const JobFile file = asSteps(record["yaml"_L1].toString().toUtf8());
            const bool isAccepted = std::ranges::none_of(file.diagnostics(), &Diagnostic::isError);
            if (isAccepted != record["accepted"_L1].toBool())
                disagreements << name + ": verdict "_L1 + file.diagnostics().value(0).message;
            QJsonObject scripts;
            for (const Job &job : file.jobs()) {
                const Runtime &runtime = file.runtime();
                if (runtime.launch(job, runtime.foreseenContext(job, 0, {})))
                    scripts.insert(job.name, job.roles.first().script);
            }
            const QJsonValue expected = record[record.contains("scripts_with_flag_defaults"_L1)
                                                   ? "scripts_with_flag_defaults"_L1
                                                   : "scripts"_L1];
            if (isAccepted && expected.isObject() && scripts != expected.toObject())
                disagreements << name + ": "_L1
                                     + QString::fromUtf8(QJsonDocument(scripts).toJson());
        }
        QVERIFY2(disagreements.isEmpty(), qPrintable(disagreements.join(u'\n')));
    }

    void everyPublicStepTakesAnEditOfOneLine()
    {
        SKIP_WITHOUT_REFERENCE();
        const QStringList paths =
            test::filesUnder(test::referencePath(u"valohai/jobs"_s)).filter(u".yaml"_s);
        QCOMPARE(paths.size(), 17);
        for (const QString &path : paths) {
            const JobFile file = JobFile::read(test::contentOf(path));
            QVERIFY2(file.format().id() == "valohai"_L1 && !file.jobs().isEmpty(),
                     qPrintable(path));
            for (qsizetype job = 0; job < file.jobs().size(); ++job) {
                const FieldRef image{.field = Field::Image, .job = job};
                const QByteArray changed = after(SetField{image, u"other"_s}, file.text());
                QCOMPARE(asSteps(changed).fieldText(image), u"other"_s);
                QCOMPARE(after(SetField{image, file.fieldText(image)}, changed), file.text());
                const Result<JobFile> more = file.edited(DuplicateJob{job});
                VERIFY_OK(more);
                QCOMPARE(more->jobs().last().roles[0].script, file.jobs()[job].roles[0].script);
            }
        }
    }

    void aRenameFollowsIntoPipelinesAndCommands()
    {
        QCOMPARE(after(SetField{{Field::Name}, u"fit"_s}),
                 replacing("name: train #", "name: fit #").replace("step: train", "step: fit"));
        QCOMPARE(after(RenameEntry{{Field::Parameter}, 0, u"lr"_s}), replacing("rate", "lr"));
    }

    void valuesAreWrittenAsPythonReadsThem()
    {
        const FieldRef rate{Field::Parameter, 0, u"rate"_s};
        QCOMPARE(after(SetField{rate, u"1e-5"_s}), replacing("default: 0.1", "default: 1.0e-5"));
        QCOMPARE(asSteps(after(SetField{rate, u"1e-5"_s})).jobs()[0].roles[0].script,
                 u"python train.py --rate=1e-05"_s);
        QCOMPARE(after(SetField{rate, u"fast"_s}), "This needs a number."_ba);
        QCOMPARE(asSteps(after(SetField{rate, u"2"_s})).diagnostics().value(0).code,
                 unsuitableValueCode);
    }

    void whatIsAddedCanBeRemovedWithoutATrace()
    {
        const FieldRef input{Field::Input, 0, u"data"_s};
        QCOMPARE(after(RemoveEntry{input}, after(SetField{input, u"datum://"_s})), project);
        QCOMPARE(after(SetField{{Field::Gpu}, u"0"_s}, after(SetField{{Field::Gpu}, u"2"_s})),
                 project);
        QCOMPARE(asSteps(after(AddJob{})).jobs().size(), 2);
        QCOMPARE(after(RemoveJob{1}, after(AddJob{})), project);
        QCOMPARE(asSteps(after(AddJob{}, "[]\n")).jobs().size(), 1);
    }

    void aFaultOutsideTheStepsStopsNone()
    {
        const JobFile file = asSteps(replacing("    edges: []\n", ""));
        QVERIFY(std::ranges::any_of(file.diagnostics(), &Diagnostic::isError));
        QVERIFY(!file.firstError());
        QVERIFY(asSteps(replacing("    image: 'python:3.12'\n", "")).firstError());
    }

    void commonSlipsNameTheirCause()
    {
        const auto firstProblemOf = [](const QByteArray &text) {
            return JobFile::read(text).diagnostics().value(0).message;
        };
        VERIFY_CONTAINS(firstProblemOf("- step:\n  name: a\n  image: b\n  command: c\n"),
                        u"Indent them"_s);
        VERIFY_CONTAINS(firstProblemOf("---\n# a comment\n---\n" + project), u"remove the ---"_s);
    }
};

JOBSMITH_TEST(TestSteps)
#include "tst_Steps.moc"
