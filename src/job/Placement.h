#pragma once

#include <QMap>
#include <QStringList>

class QJsonValue;

namespace jobsmith {

// Where a task may run, on a cluster that tells of each of its nodes.

/// By the resource's name in Kubernetes. CPUs count in cores, and memory in bytes.
using Amounts = QMap<QString, double>;
using Labels = QMap<QString, QString>;

constexpr QLatin1StringView usualAccelerator("nvidia.com/gpu");

/// The one among `names` that stands for GPUs or their like; empty if none does.
QString acceleratorIn(const QStringList &names);
/// As in "2 CPUs" or "1 nvidia.com/gpu".
QString describeAmount(const QString &resource, double amount);
void add(Amounts &sum, const Amounts &amounts, double factor = 1);
QJsonValue amountsToJson(const Amounts &amounts);
Amounts amountsFromJson(const QJsonValue &json);

/// Keeps tasks off a node unless they tolerate it.
struct Taint
{
    QString key;
    QString value;
    QString effect;

    bool operator==(const Taint &) const = default;
};

struct Toleration
{
    Taint taint; ///< An empty key or effect stands for all.
    bool isForAnyValue = false;

    bool covers(const Taint &other) const;
};

struct LabelRule
{
    QString key;
    QString test; ///< In, NotIn, Exists, DoesNotExist, Gt or Lt.
    QStringList values;

    bool holdsFor(const Labels &labels) const;
    bool operator==(const LabelRule &) const = default;
};

struct ClusterNode
{
    /// Under this key, which no label can have, the rules find a node's name.
    static constexpr QLatin1StringView nameKey{" name"};

    Labels labels;
    QList<Taint> taints;
    Amounts total;
    Amounts used = {};

    QJsonValue toJson() const;
    static ClusterNode fromJson(const QJsonValue &json);

    bool operator==(const ClusterNode &) const = default;
};

struct ContainerSize
{
    Amounts requests;
    Amounts limits;
    bool runsBeforeOthers = false; ///< An init container that is no sidecar.
};

/// The requests or limits of a whole pod. Init containers run one at a time.
Amounts sumOverPod(const QList<ContainerSize> &containers, Amounts ContainerSize::*side);

/// What each task of a role asks of its node.
struct Placement
{
    Amounts requests; ///< With those of its sidecars.
    QList<ContainerSize> containers = {};
    QString priorityClass = {};
    bool hasDeadline = false;
    QList<LabelRule> rules = {};
    QList<QList<LabelRule>> alternatives = {}; ///< If there are any, one must hold as a whole.
    QList<Toleration> tolerations = {};
    bool dependsOnOtherTasks = false; ///< Through rules that are not judged here.

    bool selects(const ClusterNode &node) const;
    /// The first taint of the node that the pod does not tolerate; null if there is none.
    const Taint *obstacleOn(const ClusterNode &node) const;
};

} // namespace jobsmith
