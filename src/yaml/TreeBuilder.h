#pragma once

// Private to the yaml layer.

#include "yaml/Tree.h"

#include <memory_resource>

namespace jobsmith::yaml {

/// Pads a repair of a quoted scalar, so that offsets hold. The builder leaves it out.
constexpr std::string_view padding = "\U0010FFFD\U0010FFFD";

struct TreeData
{
    QByteArray text;
    Dialect dialect = nullptr;
    std::pmr::monotonic_buffer_resource arena; ///< Holds the nodes, which need no destruction.
    std::vector<const Node *> documents;
    std::vector<const Node *> aliases;
    QList<Error> flaws;
};

/// Fills `tree` from libyaml's events for `input`, which has the same offsets as `tree.text`.
/// An error always has a range.
[[nodiscard]] Result<> buildTree(TreeData &tree, std::string_view input);

} // namespace jobsmith::yaml
