#pragma once

#include "targets/CodeFolder.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

/// A folder's code with a job file that may differ from the one on disk.
struct Package
{
    CodeFolder code;  ///< Without the job file.
    QString fileName; ///< Relative to the folder.
    QByteArray text;
};

/// Yields the identifier of an ad-hoc commit. A package that the server has is not sent again.
void upload(const Api &api, const QString &project, const Package &package,
            const std::function<void(const QString &)> &progress, const Callback<QString> &done);

} // namespace jobsmith::valohai
