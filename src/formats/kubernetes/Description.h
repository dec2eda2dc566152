#pragma once

#include "formats/Schema.h"
#include "formats/kubernetes/Manifest.h"

namespace jobsmith::kubernetes {

/// Of one job. The checks of its pods are those that can be made without a server.
const schema::Rule &jobDescription(Kind kind);
/// Of any document, by its `apiVersion`.
const schema::Rule &documentDescription();

QList<Choice> policyEvents();
QList<Choice> policyActions();
QList<Choice> pluginNames();

} // namespace jobsmith::kubernetes
