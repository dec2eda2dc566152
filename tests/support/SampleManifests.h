#pragma once

#include <QByteArray>

namespace jobsmith::test {

/// One item of `tasks`. `container` and `extra` hold further keys, each on its own line and
/// unindented.
QByteArray volcanoTask(const QByteArray &name, int replicas, const QByteArray &script,
                       const QByteArray &container = {}, const QByteArray &extra = {});

/// A job named "sample" without problems. `extra` holds further keys of its spec.
QByteArray volcanoJob(const QByteArray &tasks = volcanoTask("main", 2, "echo hi"),
                      const QByteArray &extra = {});

/// A batch/v1 Job of one pod. `pod` holds further keys of the pod's spec.
QByteArray batchJob(const QByteArray &name, const QByteArray &script,
                    const QByteArray &container = {}, const QByteArray &pod = {});

/// An OpenPAI job in the test cluster's image, whose two workers fetch a word from its parameter
/// server and then run `lastCommand`. Its secret is `parameterServerSecret`.
QByteArray parameterServerJob(const QByteArray &name, const QByteArray &lastCommand);
constexpr auto parameterServerSecret = "pa$$w'rd-$(PAI_JOB_NAME)-canary";

} // namespace jobsmith::test
