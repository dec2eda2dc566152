#pragma once

#include "runs/Run.h"
#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

/// The addresses of one task's log files, by name. They expire, and hold a token of their own.
using LogAddresses = QMap<QString, QUrl>;

struct LogOrder
{
    QString jobId;
    LogRef log;
    bool hasEnded = false; ///< Nothing more will be written.
    QString path;          ///< Of the copy.
    QByteArrayList secrets;
    std::shared_ptr<LogAddresses> addresses; ///< Kept from one fetch to the next.
};

/// Appends all that is new in a log to its copy, across a rotation too. What has been rotated away
/// unread is marked in the copy. A log that is not there yet, or no more, is no failure.
void fetchLogNews(const Api &api, const LogOrder &order, const Callback<> &done);

} // namespace jobsmith::openpai
