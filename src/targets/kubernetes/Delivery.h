#pragma once

#include "targets/kubernetes/Api.h"
#include "targets/kubernetes/Payload.h"

namespace jobsmith::kubernetes {

/// A strict dry run of all objects, which makes nothing. It yields the labels of the objects that
/// are there already, just as the file has them.
void rehearse(const Api &api, const Payload &payload, const Callback<QStringList> &done);

/// Rehearses, and then makes the objects. If one fails, those that it has made are removed again.
/// It yields the job as the server has it.
void deliver(const Api &api, const Payload &payload, const Callback<QJsonObject> &done);

} // namespace jobsmith::kubernetes
