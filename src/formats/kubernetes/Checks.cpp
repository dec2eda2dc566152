#include "formats/kubernetes/Checks.h"

#include "core/Tr.h"
#include "formats/JobFile.h"
#include "formats/kubernetes/Description.h"
#include "formats/kubernetes/Names.h"
#include "formats/kubernetes/PodChecks.h"
#include "formats/yamlfile/SchemaCheck.h"
#include "formats/yamlfile/TemplateText.h"

namespace jobsmith::kubernetes {
namespace {

using yaml::Node;

std::optional<Error> findUnfilled(const Manifest &manifest)
{
    const Node &metadata = manifest.root()["metadata"];
    QList<const Node *> values{&metadata["name"], &metadata["generateName"], &metadata["namespace"],
                               &manifest.spec()["queue"], &manifest.spec()["minAvailable"]};
    for (const Task &task : manifest.tasks())
        values << &task.body["replicas"] << &task.container()["image"];
    for (const Node *value : std::as_const(values)) {
        if (std::optional<Error> placeholder = findPlaceholder(*value))
            return placeholder;
    }
    return std::nullopt;
}

/// The webhook measures with a task's position where it should take its highest index.
void checkNames(const Manifest &manifest, Report &report)
{
    const Node &metadata = manifest.root()["metadata"];
    const bool isGenerated = !metadata["name"].hasValue();
    const TextRange range = metadata[isGenerated ? "generateName" : "name"].range;
    const FieldRef field = manifest.field(Field::Name);
    const QString name = manifest.name() + QString(isGenerated ? generatedLetters : 0, u'x');
    if (manifest.name().isEmpty() && metadata.exists())
        return report.error("missing-key"_L1, Tr::tr("The job needs a name."),
                            schema::placeOf(*manifest.root().findEntry("metadata")), field);

    QString longest = name;
    for (const Task &task : manifest.tasks()) {
        const QString last = QString::number(std::max<qint64>(manifest.replicasOf(task) - 1, 0));
        const QString pod = manifest.kind().hasTaskList()
                                ? u"%1-%2-%3"_s.arg(name, manifest.nameOf(task), last)
                            : manifest.isIndexed() ? name + u'-' + last
                                                   : name;
        longest = pod.size() > longest.size() ? pod : longest;
    }
    if (longest.size() > longestLabel)
        report.error("name-too-long"_L1,
                     Tr::tr("The pod name %1 has %2 characters, and the limit is 63. Shorten the "
                            "job's or the task's name.")
                         .arg(longest.left(300))
                         .arg(longest.size()),
                     range, field);
    if (manifest.hasPlugin("svc") && !name.isEmpty()
        && (name.front().isDigit() || name.contains(u'.')))
        report.error(
            "service-name"_L1,
            Tr::tr("With the svc plugin, a name that starts with a digit or has a dot is accepted "
                   "and then stays Pending for ever. Start it with a letter, and use no dot."),
            range, field, isGenerated ? QString() : toLabel(name));
}

} // namespace

void checkJob(const Manifest &manifest, Report &report)
{
    if (const std::optional<Error> unfilled = findUnfilled(manifest))
        return report.error(unfilled->code, unfilled->message, *unfilled->range);
    schema::check(manifest.root(), jobDescription(manifest.kind()), report,
                  {manifest.jobIndex(),
                   manifest.kind().hasTaskList() ? std::nullopt : std::optional<qsizetype>(0)});
    checkNames(manifest, report);
    manifest.kind().check(manifest, report);
    for (const Task &task : manifest.tasks())
        checkPod(manifest, task, report);
}

void checkCompanions(const yaml::Tree &tree, Report &report)
{
    for (const Node *document : tree.documents()) {
        const Node &root = *document;
        for (const auto &[key, value] : root["kind"].text == "Secret"
                                            ? root["data"].entries
                                            : std::span<const yaml::Entry>()) {
            const bool isStandIn =
                value->text == secretMask || value->string().startsWith(keychainPrefix);
            if (!isStandIn
                && !QByteArray::fromBase64Encoding(toBytes(value->text).replace('\n', ""),
                                                   QByteArray::AbortOnBase64DecodingErrors))
                report.error(
                    "not-base64"_L1,
                    Tr::tr("The values under data are in base64. Put plain text under stringData."),
                    key->range);
        }
        if (root["kind"].text == "List")
            report.error("not-an-object"_L1,
                         Tr::tr("This is a List. Write each of its items as a document of its own, "
                                "with --- between them."),
                         root["kind"].range);
        else if (root.hasValue() && !kindOf(root)
                 && !(root["apiVersion"].isString() && root["kind"].isString()
                      && root["metadata"]["name"].isString()))
            report.error("not-an-object"_L1,
                         Tr::tr("Each document needs apiVersion, kind and metadata.name. Add them, "
                                "or remove this one."),
                         root.children.empty() ? root.range : root.children.front()->range);
    }
}

void checkBatchJob(const Manifest &manifest, Report &report)
{
    const Node &spec = manifest.spec();
    if (manifest.isIndexed() && !spec["completions"].hasValue() && spec["parallelism"].hasValue())
        report.error("missing-key"_L1,
                     Tr::tr("An Indexed Job needs \"completions\", the number of its pods."),
                     spec["completionMode"].range, manifest.field(Field::Instances));
}

} // namespace jobsmith::kubernetes
