#pragma once

#include "core/Text.h"

#include <tl/expected.hpp>

#include <functional>
#include <optional>

namespace jobsmith {

/// Why something could not be done. The window and the CLI show the same message.
struct Error
{
    QLatin1StringView code;              ///< Stable, for code and scripts to branch on.
    QString message;                     ///< Names the cause and says what to do next.
    std::optional<TextRange> range = {}; ///< The place in the job text, where there is one.
    QString field = {};                  ///< The field at fault, as `set` spells it.
    QString suggestion = {};             ///< A value that this field could have instead.

    bool operator==(const Error &) const = default;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

/// For where the value does not matter, as in a signal.
template <typename T>
std::optional<Error> problemOf(const Result<T> &result)
{
    return result ? std::nullopt : std::optional(result.error());
}

/// Receives the outcome of an asynchronous operation: once, and never after the context object
/// that was passed beside it has been destroyed.
template <typename T = void>
using Callback = std::function<void(const Result<T> &)>;

[[nodiscard]] inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

[[nodiscard]] inline tl::unexpected<Error> fail(QLatin1StringView code, QString message,
                                                std::optional<TextRange> range = {})
{
    return fail(Error{code, std::move(message), range});
}

} // namespace jobsmith
