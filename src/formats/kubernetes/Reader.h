#pragma once

#include "formats/kubernetes/Manifest.h"
#include "job/Diagnostic.h"
#include "job/Job.h"

namespace jobsmith::kubernetes {

/// A file without a job yields one that is empty.
QList<Job> readJobs(const yaml::Tree &tree, Report &report);

/// A container's request for a resource, which defaults to its limit; absent without either.
const yaml::Node &amountOf(const yaml::Node &container, const QString &resource);
/// Empty if it asks for none.
QString acceleratorOf(const yaml::Node &container);
/// The pod's volume behind a mount; absent if there is none.
const yaml::Node &volumeOf(const Task &task, const yaml::Node &mount);
/// The container's mount at that path; absent if there is none.
const yaml::Node &mountAt(const Task &task, std::string_view path);

} // namespace jobsmith::kubernetes
