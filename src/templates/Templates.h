#pragma once

// The job files that are built in.

#include "core/Result.h"

#include <QStringList>

namespace jobsmith::templates {

constexpr auto helloWorld = "hello-world"_L1;
constexpr auto helloWorldOnGpu = "hello-world-cifar10"_L1;
constexpr auto single = "single"_L1;
constexpr auto distributed = "distributed"_L1;

QStringList names();
[[nodiscard]] Result<QByteArray> text(const QString &name);

} // namespace jobsmith::templates
