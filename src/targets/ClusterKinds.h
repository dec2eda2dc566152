#pragma once

#include "targets/Cluster.h"

namespace jobsmith {

struct ClusterKind
{
    QString id; ///< As stored, and as `--kind` spells it.
    QString label;
    std::unique_ptr<Cluster> (*make)(const TargetProfile &, const ClusterServices &);
};

const QList<ClusterKind> &clusterKinds();
/// Null for a kind that a newer release has added.
const ClusterKind *findClusterKind(const QString &id);

} // namespace jobsmith
