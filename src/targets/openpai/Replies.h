#pragma once

#include "net/Http.h"

#include <QJsonObject>

namespace jobsmith::openpai {

constexpr auto noJobCode = "no-job"_L1;
constexpr auto notFoundCode = "not-found"_L1;

/// What the REST server says of a failure. Both are empty if something else has answered.
struct ErrorReply
{
    QString code;
    QString message;

    static ErrorReply of(const net::Response &response);

    /// One short line of the message. The lines below it may quote the job, secrets included.
    QString gist() const;
};

/// The error for a reply that is not the one hoped for. `target` is the cluster's name.
Error explainFailure(const QString &target, const net::Response &response);
/// Whether the server has said that it does not have something.
bool isMissing(const Error &error);
/// For a reply that is JSON, but lacks what it should have.
Error unexpectedReply(const QString &target);

/// The body of a successful reply.
[[nodiscard]] Result<QJsonObject> objectOf(const QString &target, const net::Response &response);

} // namespace jobsmith::openpai
