#pragma once

// A user can use each name once, for good.

#include "targets/openpai/Api.h"

namespace jobsmith::openpai {

/// `user~name`
QString jobId(const QString &user, const QString &name);

/// Yields whether the user has a job of that name.
void isNameTaken(const Api &api, const QString &name, const Callback<bool> &done);

/// Yields a name that follows `taken`: train-2 after train, or train-8 after train-7.
void findNextName(const Api &api, const QString &taken, const Callback<QString> &done);

} // namespace jobsmith::openpai
