#include "job/Job.h"

#include "core/Text.h"
#include "core/Tr.h"

namespace jobsmith {

QString Role::describeCompletion() const
{
    const auto isReached = [this](std::optional<qint64> count) {
        return count && *count <= taskCount();
    };
    const auto tasks = [this](qint64 count) {
        if (count == taskCount())
            return count == 1 ? Tr::tr("this role's task has")
                              : Tr::tr("all %1 tasks of this role have").arg(count);
        return count == 1 ? Tr::tr("one task of this role has")
                          : Tr::tr("%1 tasks of this role have").arg(count);
    };
    const QString failure =
        isReached(completion.failures)
            ? Tr::tr("The job fails once %1 failed.").arg(tasks(*completion.failures))
            : Tr::tr("No failure in this role ends the job.");
    const QString success =
        isReached(completion.successes)
            ? Tr::tr("It succeeds, and stops any other task, once %1 succeeded.")
                  .arg(tasks(*completion.successes))
            : Tr::tr("This role's success does not end it.");
    return failure + u' ' + success;
}

QList<Loss> Job::allClusterFeatures() const
{
    QList<Loss> all = clusterFeatures;
    for (const Role &role : roles)
        all << role.clusterFeatures;
    return all;
}

bool isFetchable(const QString &address)
{
    return address.startsWith("https://"_L1, Qt::CaseInsensitive)
           || address.startsWith("http://"_L1, Qt::CaseInsensitive);
}

} // namespace jobsmith
