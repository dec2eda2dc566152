#pragma once

#include "core/Operation.h"
#include "targets/kubernetes/Api.h"
#include "targets/kubernetes/Payload.h"

namespace jobsmith::kubernetes {

/// A strict dry run of all objects, which makes nothing. It yields the labels of the objects that
/// are there already, just as the file has them.
void rehearse(const Api &api, const Payload &payload, const Callback<QStringList> &done);

/// Rehearses, and then makes the objects. If one fails, those that it has made are removed again.
/// It yields the job as the server has it.
void deliver(const Api &api, const Payload &payload, Operation &operation,
             const Callback<QJsonObject> &done);

/// Looks for the objects that belong to `job`, and makes those that are missing if it `mayCreate`
/// them. It yields the labels of those that stay missing.
void completeDelivery(const Api &api, const Payload &payload, const QJsonObject &job,
                      bool mayCreate, const Callback<QStringList> &done);

} // namespace jobsmith::kubernetes
