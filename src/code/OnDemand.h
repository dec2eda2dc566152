#pragma once

// libgit2, libarchive and libcrypto, with what they need, take a fifth of the command line's start.
// Most commands use none of them, so they are not linked: each is loaded by its first call.

#include "Sonames.h"

#include <QtGlobal>

namespace jobsmith {

/// Any thread may call it. As the system's loader would, it ends the program if there is no such
/// function.
QFunctionPointer loadFunction(const char *library, const char *name);

} // namespace jobsmith

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming): it declares a C name.
/// Declares a stand-in for a C function, which hides the original within the namespace.
#define JOBSMITH_ON_DEMAND(library, name)                                                          \
    inline constexpr decltype(&::name) name = [](auto... arguments) {                              \
        static const auto loaded =                                                                 \
            reinterpret_cast<decltype(&::name)>(loadFunction(sonames::library, #name));            \
        return loaded(arguments...);                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)
