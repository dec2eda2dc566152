#include "targets/kubernetes/ExportedJob.h"

#include "core/Text.h"
#include "formats/kubernetes/Names.h"

namespace jobsmith::kubernetes {

void removeAt(QJsonObject &object, const QList<QLatin1StringView> &path,
              const QList<QLatin1StringView> &keys)
{
    if (path.isEmpty()) {
        for (const QLatin1StringView key : keys)
            object.remove(key);
        return;
    }
    QJsonObject inner = object.take(path.first()).toObject();
    removeAt(inner, path.sliced(1), keys);
    if (!inner.isEmpty())
        object.insert(path.first(), inner);
}

void removeGeneratedSelector(QJsonObject &job)
{
    if (job.value("spec"_L1)["manualSelector"_L1].toBool())
        return;
    const QList<QLatin1StringView> labels(controllerLabels.begin(), controllerLabels.end());
    removeAt(job, {"metadata"_L1, "labels"_L1}, labels);
    removeAt(job, {"spec"_L1, "selector"_L1, "matchLabels"_L1}, labels);
    removeAt(job, {"spec"_L1, "template"_L1, "metadata"_L1, "labels"_L1}, labels);
}

} // namespace jobsmith::kubernetes
