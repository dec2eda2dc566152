#pragma once

// Finds out what works on this computer by trying it, since being installed proves nothing.

#include "targets/local/Setup.h"

namespace jobsmith::local {

/// The isolation that the user or the file asks for; unset if neither does.
std::optional<Isolation> wantedIsolation(const Submission &submission);

/// Yields those of podman and Docker that answer: all of them, or just the first.
void findEngines(bool wantsAll, QObject *context, const Callback<QStringList> &done);

void trySandbox(QObject *context, const Callback<> &done);

/// Chooses among `engines`, and finds out what that one calls the job's images.
void chooseEngine(Setup setup, const QStringList &engines, const Job &job, QObject *context,
                  const std::function<void(const Setup &)> &done);

/// Fills in the network and the control of memory that the setup's isolation can have.
void findLimits(Setup setup, QObject *context, const std::function<void(const Setup &)> &done);

} // namespace jobsmith::local
