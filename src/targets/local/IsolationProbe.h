#pragma once

// Finds out what works on this computer by trying it, since being installed proves nothing.

#include "core/Result.h"

#include <QMap>

class QObject;

namespace jobsmith::local {

/// Yields the first of podman and Docker that answers.
void findEngine(QObject *context, const Callback<QString> &done);

void trySandbox(QObject *context, const Callback<> &done);

/// Yields the name that `engine` is to be given for each of `images`: its own, if an image of that
/// name is here, and otherwise one that says where to pull it from.
void resolveImages(const QString &engine, QStringList images, QObject *context,
                   const std::function<void(QMap<QString, QString>)> &done);

} // namespace jobsmith::local
