#include "formats/JobFile.h"
#include "formats/yamlfile/YamlFile.h"
#include "support/Checks.h"
#include "support/SampleJobs.h"
#include "support/Suite.h"
#include "templates/Templates.h"
#include "yaml/Comments.h"

#include <QRandomGenerator>

using namespace jobsmith;

namespace {

const QByteArray commentedCommands = "      # about a\n"
                                     "      - echo a # beside a\n"
                                     "      # about b\n"
                                     "      - echo b # beside b\n"
                                     "      - echo c # beside c\n";

JobFile jobWithComments()
{
    return JobFile::read(test::job(test::role("main", {"X"}), "jobRetryCount: 2 # flaky node\n")
                             .replace("      - X\n", commentedCommands));
}

QByteArray after(const JobFile &file, const JobEdit &edit)
{
    const Result<JobFile> edited = file.edited(edit);
    return edited ? edited->text() : edited.error().message.toUtf8();
}

/// With a numbered comment at the end of each line that can have one.
JobFile withCommentsEverywhere(const QByteArray &text)
{
    JobFile file = JobFile::read(text);
    QByteArrayList lines = text.split('\n');
    for (qsizetype line = 0; line < lines.size(); ++line) {
        QByteArrayList tried = lines;
        tried[line] += " # <" + QByteArray::number(line) + '>';
        const Result<yaml::Tree> tree = yaml::Tree::parse(tried.join('\n'), treeOf(file).dialect());
        if (tree
            && std::ranges::equal(tree->documents(), treeOf(file).documents(),
                                  [](auto *a, auto *b) { return yaml::sameMeaning(*a, *b); }))
            lines = tried;
    }
    return JobFile::read(lines.join('\n'));
}

JobEdit editAtRandom(const JobFile &file, QRandomGenerator &random)
{
    const auto pick = [&](const auto &list) {
        return list.value(random.bounded(std::max<qsizetype>(list.size(), 1)));
    };
    const qsizetype role = random.bounded(file.jobs().first().roles.size());
    if (random.bounded(10) == 0)
        return DuplicateRole{role};
    FieldRef field{random.bounded(4) == 0 ? Field::Commands : pick(file.format().fields()).field};
    field.role = belongsToRole(field.field) ? role : 0;
    if (hasEntries(field.field))
        field.key = pick(file.fieldKeys(field));
    if (isEntry(field.field) && random.bounded(2) == 0)
        return RemoveEntry{field};
    QStringList lines = file.fieldText(field).split(u'\n');
    std::shuffle(lines.begin(), lines.end(), random);
    return SetField{field, pick(QStringList{{}, u"2"_s, u"false"_s, lines.mid(1).join(u'\n')})};
}

} // namespace

class TestCommentKeeping : public QObject
{
    Q_OBJECT

private slots:
    void anEmptiedFieldLeavesItsComment()
    {
        QCOMPARE(after(jobWithComments(), SetField{{Field::Retries}, {}}),
                 QByteArray(jobWithComments().text()).replace("jobRetryCount: 2 ", ""));
    }

    void aRemovedCommandLeavesItsComments()
    {
        VERIFY_CONTAINS(
            after(jobWithComments(), SetField{{Field::Commands}, u"echo a\necho c"_s}),
            "# beside a\n      # about b\n      # beside b\n      - echo c # beside c\n");
    }

    void aMovedCommandTakesItsComments()
    {
        VERIFY_CONTAINS(
            after(jobWithComments(), SetField{{Field::Commands}, u"echo c\necho b\nnew\necho a"_s}),
            "      - echo c # beside c\n      # about b\n      - echo b # beside b\n"
            "      - new\n      # about a\n      - echo a # beside a\n");
    }

    void aDuplicatedRoleHasTheCommentsAndARemovedOneTakesThem()
    {
        const JobFile two = JobFile::read(after(jobWithComments(), DuplicateRole{0}));
        QCOMPARE(two.text().count(commentedCommands), 2);
        QCOMPARE(after(two, RemoveRole{1}), jobWithComments().text());
    }

    void aDuplicateHasNoSecondAnchor()
    {
        const JobFile file = JobFile::read(QByteArray(jobWithComments().text())
                                               .replace("main:", "main: &role # why")
                                               .replace("commands:", "commands: &list"));
        const QByteArray text = after(file, DuplicateRole{0});
        QCOMPARE(text.count("# why"), 2);
        QCOMPARE(text.count('&'), 2);
    }

    void noEditOfTheFormLosesAComment_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"distributed", "tensorflow-tensorboard", "hello-world-kubernetes",
                                 "volcano-pytorch", "valohai-project"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }

    void noEditOfTheFormLosesAComment()
    {
        QFETCH(QString, name);
        const JobFile original = withCommentsEverywhere(templates::text(name).value());
        const QList<TextRange> comments = yaml::commentsOf(treeOf(original));
        QCOMPARE_GT(comments.size(), 15);
        int changes = 0;
        for (quint32 seed = 1; seed <= 60; ++seed) {
            QRandomGenerator random(seed);
            JobFile file = original;
            for (int round = 0; round < 5; ++round)
                file = file.edited(editAtRandom(file, random)).value_or(file);
            changes += file.text() == original.text() ? 0 : 1;
            for (const TextRange comment : comments)
                VERIFY_CONTAINS(file.text(), original.text().sliced(comment.begin, comment.size()));
        }
        QCOMPARE_GT(changes, 40);
    }
};

JOBSMITH_TEST(TestCommentKeeping)
#include "tst_CommentKeeping.moc"
