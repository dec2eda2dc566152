#pragma once

// The shape of a format as data, and the checker that holds a tree to it.

#include "job/Diagnostic.h"
#include "yaml/Node.h"

namespace jobsmith::schema {

enum Type : unsigned {
    Null = 1,
    Boolean = 2,
    Integer = 4,
    Number = 8,
    Text = 16,
    List = 32,
    Map = 64,
    Date = 128,
    Anything = 255,
};

/// What a name may look like.
struct Pattern
{
    bool (*matches)(std::string_view) = nullptr;
    QString advice = {};
};

struct Key;

/// What a value must be. Each constraint applies only to values of its own type.
struct Rule
{
    unsigned types = Anything;
    std::vector<std::string_view> choices = {}; ///< For text; a number is compared as it prints.
    Pattern pattern = {};                       ///< For text, and for the keys that `each` covers.
    std::optional<qint64> minimum = {};
    bool needsMembers = false;
    bool holdsRoles = false; ///< Problems within a member belong to the role of that index.

    std::vector<Key> keys;
    bool allowsOtherKeys = false;
    const Rule *each = nullptr; ///< For the items of a list, or the values of keys of any name.
    /// Picks the rule that applies to a map instead of this one; null for none.
    const Rule *(*variant)(const yaml::Node &) = nullptr;
};

struct Key
{
    std::string_view name;
    Rule rule = {};
    QString ifMissing = {}; ///< What to do then. Empty for an optional key.
    std::optional<Field> field = {};
};

void check(const yaml::Node &root, const Rule &rule, Report &report);

/// Where to point at an entry's value: at the value if it is a short one, or else at its key.
TextRange placeOf(const yaml::Entry &entry);

} // namespace jobsmith::schema
