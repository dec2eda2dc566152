#pragma once

#include "code/Archive.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

/// Yields the identifier of an ad-hoc commit. A package that the server has is not sent again.
void upload(const Api &api, const QString &project, const Package &package,
            const std::function<void(const QString &)> &progress, const Callback<QString> &done);

} // namespace jobsmith::valohai
