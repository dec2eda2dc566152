#pragma once

#include "formats/yamlfile/Schema.h"

namespace jobsmith::schema {

/// Whose fields the problems belong to.
struct Owner
{
    qsizetype job = 0;
    std::optional<qsizetype> role = {}; ///< For a job that is its own one role.
};

/// Holds a tree to the description of its format.
void check(const yaml::Node &root, const Rule &rule, Report &report, const Owner &owner = {});

/// Where to point at an entry's value: at the value if it is a short one, or else at its key.
TextRange placeOf(const yaml::Entry &entry);

} // namespace jobsmith::schema
