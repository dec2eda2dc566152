#pragma once

#include "formats/kubernetes/writing/Blueprint.h"

namespace jobsmith::kubernetes {

/// What the container of some roles runs: one role's for Volcano, and all for an Indexed Job.
struct PodScript
{
    QString shell;
    QString text;
    Environment variables; ///< Those that are the same in all of its pods, and not set by the text.

    static PodScript of(const Blueprint &plan, const QList<qsizetype> &roles);
};

/// The variable in which a pod gets a key of the job's Secret.
QString secretVariable(const QString &key);

} // namespace jobsmith::kubernetes
