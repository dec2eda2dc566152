#include "formats/kubernetes/Volumes.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/kubernetes/Names.h"
#include "formats/kubernetes/Reader.h"

namespace jobsmith::kubernetes {
namespace {

using yaml::Edit;
using yaml::Node;
using yaml::Path;
using yaml::Value;

struct VolumeKind
{
    QLatin1StringView word;
    std::string key;
    std::string detail; ///< The key of what follows the colon.
};

const std::vector<VolumeKind> &volumeKinds()
{
    static const std::vector<VolumeKind> kinds{{"claim"_L1, "persistentVolumeClaim", "claimName"},
                                               {"empty"_L1, "emptyDir", "sizeLimit"},
                                               {"memory"_L1, "emptyDir", "sizeLimit"},
                                               {"configMap"_L1, "configMap", "name"},
                                               {"secret"_L1, "secret", "secretName"},
                                               {"host"_L1, "hostPath", "path"}};
    return kinds;
}

/// Null for one that the form cannot write.
const VolumeKind *kindOfVolume(const Node &volume)
{
    const bool isMemory = volume["emptyDir"]["medium"].text == "Memory";
    const auto found = std::ranges::find_if(volumeKinds(), [&](const VolumeKind &kind) {
        return volume[kind.key].exists() && isMemory == (kind.word == "memory"_L1);
    });
    return found == volumeKinds().end() ? nullptr : &*found;
}

QString sourceKeyOf(const Node &volume)
{
    QStringList keys = keysOf(volume);
    keys.removeAll(u"name"_s);
    return keys.value(0);
}

Edits newVolume(const Task &task, const QString &mountPath, const std::string &key,
                const Value &source)
{
    const Node &volumes = task.pod()["volumes"];
    const Node &mount = mountAt(task, mountPath.toStdString());
    const QString name =
        mount.exists() ? mount["name"].string()
                       : freeName(toLabel(mountPath, 40), [&](const QString &candidate) {
                             return itemWith(volumes, "name", candidate.toStdString()).exists();
                         });
    Edits edits{Edit::insert(task.podPath() / "volumes", std::ssize(volumes.items),
                             {Value::map({{"name", Value::string(name)}, {key, source}})})};
    if (!mount.exists())
        edits.push_back(
            Edit::insert(task.containerPath() / "volumeMounts",
                         std::ssize(task.container()["volumeMounts"].items),
                         {Value::stringMap({{"name", name}, {"mountPath", mountPath}})}));
    return edits;
}

} // namespace

QString volumeText(const Task &task, const Node &mount)
{
    const Node &volume = volumeOf(task, mount);
    const VolumeKind *kind = kindOfVolume(volume);
    if (!kind)
        return sourceKeyOf(volume);
    const QString detail = volume[kind->key][kind->detail].string();
    return detail.isEmpty() ? QString(kind->word) : kind->word + u':' + detail;
}

QList<Choice> volumeChoices()
{
    return {{u"claim:my-data"_s, Tr::tr("claim:NAME, a persistent volume")},
            {u"empty"_s, Tr::tr("empty, a folder that goes with the pod")},
            {u"memory:1Gi"_s, Tr::tr("memory:SIZE, the same in memory")},
            {u"configMap:my-files"_s, u"configMap:NAME"_s},
            {u"secret:my-keys"_s, u"secret:NAME"_s},
            {u"host:/data"_s, Tr::tr("host:PATH, a folder of the node")}};
}

Result<Edits> volumeSetting(const Manifest & /*manifest*/, const Task &task,
                            const QString &mountPath, const QString &text)
{
    const auto kind = std::ranges::find(volumeKinds(), text.section(u':', 0, 0), &VolumeKind::word);
    const QString detail = text.section(u':', 1);
    if (kind == volumeKinds().end() || (detail.isEmpty() && kind->key != "emptyDir"))
        return fail("bad-volume"_L1,
                    Tr::tr("Write claim:NAME, empty, memory:SIZE, configMap:NAME, secret:NAME or "
                           "host:PATH. Other kinds are edited in the text."));

    Value source =
        kind->word == "memory"_L1 ? Value::stringMap({{"medium", u"Memory"_s}}) : Value::map({});
    if (!detail.isEmpty())
        source.add(kind->detail, Value::string(detail));
    const Node &volume = volumeOf(task, mountAt(task, mountPath.toStdString()));
    if (!volume.exists())
        return newVolume(task, mountPath, kind->key, source);

    const Path path = task.podPath() / "volumes" / indexIn(task.pod()["volumes"], volume);
    if (kindOfVolume(volume) == &*kind && !detail.isEmpty())
        return Edits{Edit::set(path / kind->key / kind->detail, Value::string(detail))};
    Edits edits;
    if (const std::string old = sourceKeyOf(volume).toStdString(); !old.empty() && old != kind->key)
        edits.push_back(Edit::rename(path / old, kind->key));
    edits.push_back(Edit::set(path / kind->key, source));
    return edits;
}

Edits volumeRemoval(const Manifest &manifest, const Task &task, const QString &mountPath)
{
    const Node &mount = mountAt(task, mountPath.toStdString());
    if (!mount.exists())
        return {};
    Edits edits{itemRemoval(manifest, task.containerPath() / "volumeMounts"
                                          / indexIn(task.container()["volumeMounts"], mount))};
    qsizetype users = 0;
    for (const std::string_view list : {"containers", "initContainers"}) {
        for (const Node *container : task.pod()[list].items)
            users += std::ranges::count((*container)["volumeMounts"].items, mount["name"].text,
                                        [](const Node *other) { return (*other)["name"].text; });
    }
    if (const Node &volume = volumeOf(task, mount); volume.exists() && users == 1)
        edits.push_back(itemRemoval(manifest, task.podPath() / "volumes"
                                                  / indexIn(task.pod()["volumes"], volume)));
    return edits;
}

} // namespace jobsmith::kubernetes
