#pragma once

namespace jobsmith {

/// Call it before anything that may be the first to use OpenSSL, from any thread. It turns off
/// OpenSSL's clean-up at exit, which frees memory twice if one of Qt's threads is just ending.
void prepareOpenSsl();

} // namespace jobsmith
