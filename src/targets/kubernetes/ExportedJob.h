#pragma once

#include <QJsonObject>

namespace jobsmith::kubernetes {

/// Removes `keys` from the object at `path`, and what that leaves empty.
void removeAt(QJsonObject &object, const QList<QLatin1StringView> &path,
              const QList<QLatin1StringView> &keys);

/// Removes the selector and labels that a cluster has given a batch/v1 Job, and would refuse on a
/// new one. A selector that the user manages stays.
void removeGeneratedSelector(QJsonObject &job);

} // namespace jobsmith::kubernetes
