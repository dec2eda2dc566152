#include "fuzz/Subjects.h"

#include "analysis/Comparison.h"
#include "analysis/Diagnosis.h"
#include "analysis/MetricCsv.h"
#include "analysis/MetricReader.h"
#include "code/Diff.h"
#include "core/Splice.h"
#include "document/Encoding.h"
#include "formats/Assistant.h"
#include "formats/Conversion.h"
#include "formats/Redaction.h"
#include "formats/Registry.h"
#include "job/Fit.h"
#include "job/ImageReference.h"
#include "logs/LogRows.h"
#include "logs/LogSearch.h"
#include "sweeps/SweepValues.h"
#include "targets/kubernetes/Kubeconfig.h"
#include "targets/kubernetes/LogCursor.h"
#include "yaml/Splicer.h"

#include <QTemporaryDir>

namespace jobsmith {
namespace {

void require(bool holds, const char *promise)
{
    if (!holds)
        qFatal("Broken: %s", promise);
}

QString fileWith(const QByteArray &content)
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath(u"input"_s));
    require(file.open(QIODevice::WriteOnly) && file.write(content) == content.size(),
            "the input can be stored");
    return file.fileName();
}

/// The last two bytes choose an edit, and what follows the last # before them is its value.
struct EditOrder
{
    explicit EditOrder(const QByteArray &input)
        : text(DecodedText::decode(input.chopped(std::min<qsizetype>(input.size(), 2)))
                   .value_or(DecodedText())
                   .text)
        , value(QString::fromUtf8(text.mid(text.lastIndexOf('#') + 1).right(40)))
        , kind(input.size() < 2 ? 0 : quint8(input.back()))
        , place(input.size() < 2 ? 0 : quint8(input[input.size() - 2]))
    {
    }

    QByteArray text;
    QString value;
    int kind;
    int place;
};

void exercise(const JobFile &file)
{
    for (const Diagnostic &problem : file.diagnostics().mid(0, 5)) {
        require(problem.range.begin >= 0 && problem.range.end <= file.text().size(),
                "a problem lies in the text");
        file.quickFix(problem);
    }
    findBlanks(JobFile::read(redact(file).text));
    const Assistant assistant{file};
    assistant.helpInFile(file.text().size() / 2);
    assistant.proposeInFile(viewOf(file.text()),
                            lineEnd(viewOf(file.text()), file.text().size() / 2),
                            Assistant::Initiative::Asked);
    for (const Job &job : file.jobs().mid(0, 1)) {
        Fit::of(job, {.updated = QDateTime::currentDateTimeUtc(),
                      .queues = {{u"default"_s, {8, 8, 8}, {}}},
                      .machines = {{4, 4}}});
        valuesOf(file, 0);
    }
    for (const Format *format :
         file.firstError() || file.jobs().isEmpty() ? QList<const Format *>() : allFormats()) {
        if (const Result<Conversion> made = convert({file}, *format))
            require(!made->file.firstError(), "a conversion is a valid job");
    }
}

void fuzzJob(const QByteArray &input)
{
    const Result<DecodedText> decoded = DecodedText::decode(input);
    if (!decoded)
        return;
    require(decoded->encoded() == input, "a file is saved as it was read");
    const Importer *importer = findImporter(decoded->text);
    exercise(JobFile::read(importer ? importer->convert(decoded->text).value_or(Import()).text
                                    : decoded->text));
}

void fuzzEdit(const QByteArray &input)
{
    const EditOrder order(input);
    const JobFile file = JobFile::read(order.text);
    const QList<FieldSpec> &specs = file.format().fields();
    FieldRef field{specs[order.place % specs.size()].field};
    field.key = hasEntries(field.field) ? file.fieldKeys(field).value(0, u"key"_s) : QString();
    const FieldRef entry = isEntry(field.field) ? field : FieldRef{Field::Secret, 0, u"key"_s};
    const QList<JobEdit> edits{SetField{field, order.value},
                               SetField{field, {}},
                               RenameEntry{entry, 0, order.value},
                               RemoveEntry{entry},
                               AddRole{},
                               DuplicateRole{},
                               RemoveRole{},
                               AddJob{},
                               DuplicateJob{},
                               RemoveJob{}};
    if (const Result<JobFile> edited = file.edited(edits[order.kind % edits.size()])) {
        require(JobFile::read(edited->text()).isReadable(), "an edit leaves YAML");
        require(spliced(file.text(), difference(file.text(), edited->text())) == edited->text(),
                "a difference leads to its text");
        lineDiff(file.text(), edited->text());
    }
}

void fuzzYaml(const QByteArray &input)
{
    const EditOrder order(input);
    const Result<yaml::Tree> tree =
        yaml::Tree::parse(order.text, order.kind % 2 == 0 ? yaml::jsYaml3 : yaml::pyYaml);
    if (!tree)
        return;
    yaml::Path path;
    const yaml::Node *node = &tree->root();
    for (size_t choice = order.place + 1;
         choice > 0 && !(node->entries.empty() && node->items.empty()); choice /= 3) {
        const size_t index = choice % (node->isMap() ? node->entries.size() : node->items.size());
        node->isMap() ? path.emplace_back(std::string(node->entries[index].key->text))
                      : path.emplace_back(qsizetype(index));
        node = node->isMap() ? node->entries[index].value : node->items[index];
    }
    if (path.empty())
        return;
    const yaml::Value value = yaml::Value::string(order.value);
    const std::array edits{yaml::Edit::set(path, value), yaml::Edit::remove(path),
                           yaml::Edit::insert(path, 0, {value})};
    const size_t kind = order.kind / 2 % edits.size();
    const Result<yaml::Tree> edited = yaml::apply(*tree, edits.at(kind));
    require(!edited || kind != 0 || edited->root().at(path).string() == order.value,
            "a value that was set reads back");
}

void fuzzTags(const QByteArray &input)
{
    const QByteArray script = QString::fromUtf8(input).toUtf8();
    const QByteArray block =
        "|\n        x\n        " + QByteArray(script).replace('\n', "\n        ") + '\n';
    const JobFile job = JobFile::read(
        "protocolVersion: 2\nname: a\ntype: job\nparameters: {a: [{b: 1}]}\nsecrets: {s: "
        "value}\nprerequisites: [{name: i, type: dockerimage, uri: u}]\n"
        "taskRoles:\n  r:\n    instances: 1\n    dockerImage: i\n    resourcePerInstance: {cpu: 1, "
        "memoryMB: 512, gpu: 0}\n    commands:\n      - "
        + block);
    exercise(job);
    exercise(JobFile::read(
        "- step:\n    name: a\n    image: i\n    parameters: [{name: a, default: b}]\n    command: "
        + block));
    Assistant{job}.helpInScript(viewOf(script), script.size() / 2, 0);
    Assistant{job}.proposeInScript(viewOf(script), script.size(), 0, Assistant::Initiative::Typing);
}

void fuzzKubeconfig(const QByteArray &input)
{
    const Result<kubernetes::Kubeconfig> config = kubernetes::Kubeconfig::read({fileWith(input)});
    for (const QString &name : config ? config->contextNames() : QStringList()) {
        config->serverOf(name);
        std::ignore = config->context(name);
    }
}

void fuzzImage(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    isServerOf(text, text);
    if (const Result<ImageReference> image = ImageReference::parse(text)) {
        const Result<ImageReference> pinned =
            ImageReference::parse(image->pinnedTo("sha256:"_L1 + QString(64, u'0')));
        require(pinned && pinned->host == image->host && pinned->path == image->path,
                "a pinned image is the same one");
    }
}

void fuzzLog(const QByteArray &input)
{
    const LogSpan span{fileWith(input)};
    LogRows rows;
    rows.open(span);
    rows.setWidth(10);
    require(rows.moved(rows.first(), int(input.size())) == rows.last(),
            "scrolling reaches the end");
    require(rows.moved(rows.last(), -int(input.size())) == rows.first(),
            "scrolling reaches the start");
    rows.textBetween(rows.first(), rows.last(), input.size());
    for (const LogQuery &query : {LogQuery{u"Ab"_s}, {u"a+$"_s, true}})
        require((countMatchingLines(span, query, neverCancelled) > 0)
                    == findMatchingLine(span, query, 0, true, neverCancelled).has_value(),
                "what is counted is found");
    Diagnosis::of({}, span);

    kubernetes::LogCursor cursor({}, "pod");
    cursor.take(input.left(input.size() / 2));
    kubernetes::LogCursor resumed(cursor.mark(), "pod");
    resumed.take(input);
    resumed.finish();
}

void fuzzMetrics(const QByteArray &input)
{
    const Metrics metrics = MetricReader({fileWith(input)}).read(true);
    for (const Series &series : metrics.series)
        require(!series.outline(3, true).isEmpty(), "a metric has a value");
    toCsv({{{}, metrics}});
    std::ignore = parseSweepValues(QString::fromUtf8(input.mid(input.lastIndexOf('\n') + 1)));
}

} // namespace

const QMap<QByteArray, FuzzSubject> &fuzzSubjects()
{
    static const QMap<QByteArray, FuzzSubject> subjects{{"job", fuzzJob},
                                                        {"edit", fuzzEdit},
                                                        {"yaml", fuzzYaml},
                                                        {"tags", fuzzTags},
                                                        {"kubeconfig", fuzzKubeconfig},
                                                        {"image", fuzzImage},
                                                        {"log", fuzzLog},
                                                        {"metrics", fuzzMetrics}};
    return subjects;
}

} // namespace jobsmith
