#pragma once

#include "formats/JobFile.h"
#include "net/Http.h"

namespace jobsmith::openpai {

/// Turns the server's refusal of `file` into what to do about it, at the field where there is one.
Error explainRefusal(const QString &target, const net::Response &response, const JobFile &file);

} // namespace jobsmith::openpai
