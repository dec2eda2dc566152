#pragma once

#include "targets/valohai/ValohaiAccount.h"

#include <QJsonArray>
#include <QJsonObject>

namespace jobsmith::valohai {

constexpr auto notFoundCode = "not-found"_L1;

/// Requests to one Valohai, on behalf of one operation. Paths start below /api/v0/.
struct Api
{
    ValohaiAccount &account;
    Initiative initiative;
    QObject *context;

    QString name() const { return account.profile().name; }

    /// A request is sent again only after a 401 and a new sign-in, when it cannot have had any
    /// effect.
    void send(const net::Request &request, const Callback<QJsonObject> &done) const;
    void get(const QString &path, const Callback<QJsonObject> &done) const;
    void post(const QString &path, const QJsonObject &body,
              const Callback<QJsonObject> &done) const;
    /// All pages.
    void list(const QString &path, const Callback<QList<QJsonObject>> &done) const;
};

/// The body of a success, or the server's errorReply without `token`.
[[nodiscard]] Result<QJsonObject> jsonOf(const QString &target, const net::Response &response,
                                         const QString &token);

} // namespace jobsmith::valohai
