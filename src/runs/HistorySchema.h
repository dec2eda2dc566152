#pragma once

#include "runs/Database.h"

namespace jobsmith {

/// Released steps never change; a new schema is a new step at the end.
Database::Migrations historySchema();

} // namespace jobsmith
