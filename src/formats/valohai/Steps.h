#pragma once

#include "job/Field.h"
#include "yaml/Tree.h"

namespace jobsmith::valohai {

/// One step of a valohai.yaml. It borrows the tree.
struct Step
{
    const yaml::Node *item = &yaml::Node::absent(); ///< The map that has the key `step`.
    qsizetype position = 0;                         ///< Among all items of the file.
    qsizetype index = 0;                            ///< Among its jobs.

    /// Of two steps of one name, the later takes the place of the earlier.
    static QList<Step> allOf(const yaml::Tree &tree);
    /// If the file has no such step, its body is absent.
    static Step of(const yaml::Tree &tree, qsizetype index) { return allOf(tree).value(index); }

    const yaml::Node &body() const { return (*item)["step"]; }
    yaml::Path path() const { return {position, "step"}; }
    QString name() const { return body()["name"].string(); }
    FieldRef field(Field which, const QString &key = {}) const { return {which, 0, key, index}; }
};

/// The items of a list of parameters, inputs or variables. Of two of one name, likewise.
QList<const yaml::Node *> namedItems(const yaml::Node &list);
/// The items of a list, or the one value that stands in its place.
QList<const yaml::Node *> oneOrMany(const yaml::Node &node);
bool isTrue(const yaml::Node &node);

/// Whole seconds, or pairs of a number and a unit such as `1h 30m`. Unset for anything else.
std::optional<double> secondsOf(const yaml::Node &duration);

} // namespace jobsmith::valohai
