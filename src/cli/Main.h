#pragma once

namespace jobsmith::cli {

/// Runs jobsmith-cli and returns its exit status. A QCoreApplication must exist.
int run(int argc, const char *const *argv);

} // namespace jobsmith::cli
