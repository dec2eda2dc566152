#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

using yaml::Node;

Manifest::Manifest(const yaml::Tree &tree, const Node &root, size_t document, qsizetype job)
    : m_tree(&tree)
    , m_root(&root)
    , m_kind(root.exists() ? kindOf(root) : workloadKinds().first())
    , m_document(document)
    , m_job(job)
{
}

QList<Manifest> Manifest::allOf(const yaml::Tree &tree)
{
    QList<Manifest> all;
    for (size_t index = 0; index < tree.documents().size(); ++index) {
        if (const Node &root = *tree.documents()[index]; kindOf(root))
            all.append({tree, root, index, all.size()});
    }
    return all;
}

Manifest Manifest::of(const yaml::Tree &tree, qsizetype job)
{
    return allOf(tree).value(job, {tree, Node::absent(), 0, job});
}

QString Manifest::name() const
{
    const Node &metadata = root()["metadata"];
    return metadata[metadata["name"].hasValue() ? "name" : "generateName"].string();
}

qsizetype Manifest::taskCount() const
{
    return kind().hasTaskList() ? std::ssize(spec()["tasks"].items) : 1;
}

Task Manifest::task(qsizetype index) const
{
    const yaml::Path path =
        kind().hasTaskList() ? yaml::Path{"spec", "tasks", index} : yaml::Path{"spec"};
    return {root().at(path), path, index};
}

std::vector<Task> Manifest::tasks() const
{
    std::vector<Task> all;
    all.reserve(taskCount());
    for (qsizetype index = 0; index < taskCount(); ++index)
        all.push_back(task(index));
    return all;
}

QString Manifest::nameOf(const Task &task) const
{
    const QString name = (kind().hasTaskList() ? task.body : task.container())["name"].string();
    return name.isEmpty() ? u"default%1"_s.arg(task.index) : name;
}

qint64 Manifest::replicasOf(const Task &task) const
{
    const qint64 count =
        kind().hasTaskList()
            ? task.body["replicas"].integer().value_or(0)
            : spec()["completions"].integer().value_or(spec()["parallelism"].integer().value_or(1));
    return std::clamp<qint64>(count, 0, std::numeric_limits<int>::max());
}

qint64 Manifest::podCount() const
{
    qint64 count = 0;
    for (const Task &each : tasks())
        count += replicasOf(each);
    return count;
}

bool Manifest::hasPlugin(std::string_view name) const
{
    const auto has = [this](std::string_view plugin) {
        return spec()["plugins"][plugin].hasValue();
    };
    return has(name) || (name == "ssh" && has("mpi"))
           || (name == "svc" && (has("mpi") || has("pytorch") || has("tensorflow") || has("ray")));
}

QString Manifest::pluginArgument(std::string_view plugin, const QString &name,
                                 const QString &byDefault) const
{
    const QStringList words = textsOf(spec()["plugins"][plugin]).replaceInStrings(u"--"_s, u"-"_s);
    QString value = byDefault;
    for (qsizetype index = 0; index < words.size(); ++index) {
        if (words[index].section(u'=', 0, 0) == u'-' + name)
            value = words[index].contains(u'=') ? words[index].section(u'=', 1)
                                                : words.value(index + 1);
    }
    return value;
}

const Node &Manifest::companion(std::string_view kind, std::string_view name) const
{
    for (const Node *document : m_tree->documents()) {
        if ((*document)["kind"].text == kind && (*document)["metadata"]["name"].text == name)
            return *document;
    }
    return Node::absent();
}

QStringList textsOf(const Node &list)
{
    QStringList texts;
    for (const Node *item : list.items)
        texts.append(item->string());
    return texts;
}

QStringList eventsOf(const Node &policy)
{
    QStringList events = textsOf(policy["events"]) << policy["event"].string();
    events.removeAll(QString());
    events.removeDuplicates();
    return events;
}

} // namespace jobsmith::kubernetes
