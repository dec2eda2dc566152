#pragma once

#include "net/Http.h"

#include <QDateTime>

namespace jobsmith::local {

/// The copies of the inputs that runs on this computer have fetched.
class InputCache
{
public:
    /// Unset if the copy is current. Otherwise the server did not answer, and this is when it last
    /// confirmed the copy.
    using Staleness = std::optional<QDateTime>;

    explicit InputCache(const QString &dataFolder);

    QString pathOf(const QString &address) const;
    /// Asks the server whether the copy is still what it has, and downloads the file if not.
    /// `request` may report progress.
    void update(const QString &address, net::Request request, bool ignoresCopy, QObject *context,
                const Callback<Staleness> &done);

private:
    QString m_folder;
    net::HttpClient m_http{{}};
};

} // namespace jobsmith::local
