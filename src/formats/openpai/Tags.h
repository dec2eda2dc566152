#pragma once

// The <% ... %> tags of commands, which the server reads with Mustache.

#include "core/Result.h"

#include <vector>

namespace jobsmith::openpai {

struct Token
{
    enum class Kind {
        Text,
        Name,    ///< Stands for a value.
        Dropped, ///< A tag with a sigil such as `#` or `!`; it leaves nothing behind.
    };

    Kind kind = Kind::Text;
    TextRange range;
    std::string name = {}; ///< With `[n]` rewritten to `.n`.
};

/// Splits `text` into what the server keeps and its tags; what lies inside a section is left out.
/// Fails where the server does, with the range in `text`.
[[nodiscard]] Result<std::vector<Token>> tokenize(std::string_view text);

/// How a tag without a value stays in the script.
std::string spellTag(std::string_view name);

/// Removes what JavaScript's trim() does.
std::string_view trimLikeServer(std::string_view text);

} // namespace jobsmith::openpai
