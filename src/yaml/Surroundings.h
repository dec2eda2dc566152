#pragma once

#include "core/Text.h"

#include <map>
#include <memory>
#include <vector>

namespace jobsmith::yaml {

/// Where a caret stands, judged by indentation, so that the text need not be valid.
/// It borrows the text.
struct Surroundings
{
    using Pairs = std::map<std::string_view, std::string_view>;

    /// A list or map around the caret.
    struct Level
    {
        int column = 0;
        std::shared_ptr<Pairs> pairs = {}; ///< All that a map has; null for a list.
        std::string_view key = {};         ///< That under which the caret is.
    };

    enum class Place {
        Start, ///< Of a key or, if the list around it holds no maps, of an item.
        Value,
        Elsewhere, ///< In a block scalar or a comment.
    };

    std::vector<Level> levels; ///< The outermost first.
    Place place = Place::Elsewhere;
    TextRange typed = {}; ///< The key or value so far, without an opening quote.

    static Surroundings of(std::string_view text, qsizetype caret);
};

} // namespace jobsmith::yaml
