#pragma once

#include "formats/kubernetes/WorkloadKind.h"
#include "job/Field.h"
#include "yaml/Tree.h"

namespace jobsmith::kubernetes {

/// Identical pods. A batch/v1 Job has one task, which is named after its container.
struct Task
{
    const yaml::Node &body; ///< The map with its `template`.
    yaml::Path path;
    qsizetype index = 0;

    const yaml::Node &pod() const { return body["template"]["spec"]; }
    /// The first, which the form shows. Any others are sidecars.
    const yaml::Node &container() const { return pod().at({"containers", 0}); }
    yaml::Path podPath() const { return path / "template" / "spec"; }
    yaml::Path containerPath() const { return podPath() / "containers" / 0; }
};

/// One job among the documents of a file. It borrows the tree.
class Manifest
{
public:
    static QList<Manifest> allOf(const yaml::Tree &tree);
    /// If the file has no such job, its root is absent.
    static Manifest of(const yaml::Tree &tree, qsizetype job);

    const yaml::Tree &tree() const { return *m_tree; }
    size_t document() const { return m_document; }
    qsizetype jobIndex() const { return m_job; }
    /// The first kind, if the file has no such job.
    const WorkloadKind &kind() const { return *m_kind; }
    bool isIndexed() const { return spec()["completionMode"].text == "Indexed"; }
    const yaml::Node &root() const { return *m_root; }
    const yaml::Node &spec() const { return root()["spec"]; }
    /// With `generateName`, what the name will start with.
    QString name() const;

    qsizetype taskCount() const;
    Task task(qsizetype index) const;
    std::vector<Task> tasks() const;
    /// A task's name and count, with the cluster's defaults filled in.
    QString nameOf(const Task &task) const;
    qint64 replicasOf(const Task &task) const;
    qint64 podCount() const;

    /// A framework's plugin brings `svc` along, and `mpi` also `ssh`.
    bool hasPlugin(std::string_view name) const;
    QString pluginArgument(std::string_view plugin, const QString &name,
                           const QString &byDefault) const;

    /// Another document of the file; absent if there is none.
    const yaml::Node &companion(std::string_view kind, std::string_view name) const;

    FieldRef field(Field which, qsizetype task = 0, const QString &key = {}) const
    {
        return {which, belongsToRole(which) ? task : 0, key, m_job};
    }

private:
    Manifest(const yaml::Tree &tree, const yaml::Node &root, size_t document, qsizetype job);

    const yaml::Tree *m_tree;
    const yaml::Node *m_root;
    const WorkloadKind *m_kind;
    size_t m_document;
    qsizetype m_job;
};

QStringList textsOf(const yaml::Node &list);
/// A policy's `event` and `events` as one list.
QStringList eventsOf(const yaml::Node &policy);

} // namespace jobsmith::kubernetes
