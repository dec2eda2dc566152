#include "targets/ClusterKinds.h"

#include "targets/kubernetes/KubernetesTarget.h"
#include "targets/kubernetes/ProfileSettings.h"
#include "targets/openpai/OpenPaiTarget.h"

namespace jobsmith {
namespace {

template <typename Kind>
std::unique_ptr<Cluster> makeCluster(const TargetProfile &profile, const ClusterServices &services)
{
    return std::make_unique<Kind>(profile, services);
}

} // namespace

const QList<ClusterKind> &clusterKinds()
{
    static const QList<ClusterKind> kinds{
        {u"openpai"_s, u"OpenPAI"_s, makeCluster<openpai::OpenPaiTarget>},
        {u"kubernetes"_s, u"Kubernetes"_s, makeCluster<kubernetes::KubernetesTarget>,
         kubernetes::profileSettings(), kubernetes::completeProfile},
    };
    return kinds;
}

const ClusterKind *findClusterKind(const QString &id)
{
    const auto found = std::ranges::find(clusterKinds(), id, &ClusterKind::id);
    return found == clusterKinds().end() ? nullptr : &*found;
}

} // namespace jobsmith
