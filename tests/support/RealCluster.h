#pragma once

#include "support/Cli.h"

namespace jobsmith::test {

/// The Kubernetes cluster that `tools/with-cluster` has started, with Volcano's kinds but not its
/// controllers.
namespace cluster {

/// Why a test has to skip; empty if it can run. With `needsNode`, pods must really run.
QByteArray whyNot(bool needsNode);

/// A file of its own, such as "kubeconfig" or "pki/ca.crt".
QString path(const QString &name);
QByteArray server();
/// As its administrator. It ends the test program on a failure.
QByteArray kubectl(const QByteArray &arguments, const QByteArray &input = {});
/// Adds the target "kube" for the context "admin" or "user".
Cli::Outcome addTo(const Cli &cli, const QByteArray &context, const QByteArrayList &options = {});

} // namespace cluster

} // namespace jobsmith::test
