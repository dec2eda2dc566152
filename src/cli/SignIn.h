#pragma once

#include "cli/Session.h"
#include "targets/TokenAccount.h"

namespace jobsmith::cli {

/// Signs in as --user, --token or --browser say, and otherwise in the cluster's usual way. With no
/// keychain it offers the private file; declining leaves the token in memory.
void signIn(Session &session, TokenAccount &account, const Callback<> &done);

} // namespace jobsmith::cli
