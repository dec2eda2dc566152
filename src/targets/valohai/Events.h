#pragma once

#include "runs/Run.h"
#include "targets/valohai/Api.h"

namespace jobsmith::valohai {

struct EventOrder
{
    QString execution;
    LogStream stream = LogStream::Both; ///< Both has the worker's status lines too.
    bool hasEnded = false;
    QString copyPath;
    QByteArrayList secrets;
};

/// Adds an execution's new events to the copy of its log. Events have no ids, so they are counted,
/// and the last one is recognised by its digest. After the end it reads until no more come.
void fetchEvents(const Api &api, const EventOrder &order, const Callback<> &done);

} // namespace jobsmith::valohai
