#pragma once

#include "formats/kubernetes/Manifest.h"
#include "formats/yamlfile/Schema.h"

namespace jobsmith::kubernetes {

/// Of one job. The checks of its pods are those that can be made without a server.
const schema::Rule &jobDescription(const WorkloadKind &kind);
schema::Rule volcanoSpec();
schema::Rule batchSpec();
/// Of any document, by its `apiVersion`.
const schema::Rule &documentDescription();

QList<Choice> policyEvents();
QList<Choice> policyActions();
QList<Choice> pluginNames();

} // namespace jobsmith::kubernetes
