#pragma once

#include "targets/openpai/OpenPaiAccount.h"

namespace jobsmith::openpai {

/// Requests in the user's name, on behalf of one operation. A cheap value that borrows its parts.
struct Api
{
    Connection &connection;
    TokenAccount &account;
    Initiative initiative;
    QObject *context;

    const QString &name() const { return connection.name(); }

    /// If the token is refused, this has the user sign in and then sends the request again.
    void send(const Call &call, const Callback<net::Response> &done) const;
    /// Any status but a success is an error.
    void get(const QString &path, const Callback<QJsonObject> &done) const;
    void user(const Callback<QString> &done) const;
};

/// `jobId` is `user~name`.
QString jobPath(const QString &jobId);
QString taskPath(const QString &jobId, int jobAttempt, const QString &role, qint64 index);

} // namespace jobsmith::openpai
