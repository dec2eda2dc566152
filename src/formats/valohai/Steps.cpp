#include "formats/valohai/Steps.h"

#include <QHash>
#include <QRegularExpression>

namespace jobsmith::valohai {

using yaml::Node;

QList<Step> Step::allOf(const yaml::Tree &tree)
{
    QList<Step> steps;
    QHash<QString, qsizetype> indexes;
    const auto items = tree.root().items;
    for (qsizetype position = 0; position < std::ssize(items); ++position) {
        Step step{items[position], position};
        if (!step.body().isMap())
            continue;
        step.index = *indexes.insert(step.name(), indexes.value(step.name(), steps.size()));
        steps.resize(indexes.size());
        steps[step.index] = step;
    }
    return steps;
}

QList<const Node *> namedItems(const Node &list)
{
    QList<const Node *> items;
    QHash<QString, qsizetype> indexes;
    for (const Node *item : list.items) {
        const QString name = (*item)["name"].string();
        const qsizetype index = *indexes.insert(name, indexes.value(name, items.size()));
        items.resize(indexes.size());
        items[index] = item;
    }
    return items;
}

QList<const Node *> oneOrMany(const Node &node)
{
    if (node.isList())
        return {node.items.begin(), node.items.end()};
    return node.hasValue() ? QList{&node} : QList<const Node *>();
}

bool isTrue(const Node &node)
{
    return node.is(yaml::ScalarType::Boolean) && node.scalar.number != 0;
}

std::optional<double> secondsOf(const Node &duration)
{
    // Only the unit's first letter counts, so 500ms is 500 minutes.
    static const QRegularExpression part(uR"(\G\s*(\d+(?:\.\d+)?)\s*([smhdw])[a-z]*[\s,]*)"_s);
    constexpr std::array secondsOfUnit{1, 60, 3600, 86400, 604800};
    if (!duration.isString())
        return duration.number();
    const QString text = duration.string();
    double seconds = 0;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : part.globalMatch(text)) {
        seconds +=
            match.captured(1).toDouble() * secondsOfUnit.at("smhdw"_L1.indexOf(match.captured(2)));
        done = match.capturedEnd();
    }
    return done == text.size() ? std::optional(seconds) : std::nullopt;
}

} // namespace jobsmith::valohai
