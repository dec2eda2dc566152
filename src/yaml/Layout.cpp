#include "yaml/Layout.h"

#include "yaml/Source.h"

namespace jobsmith::yaml {
namespace {

struct Habits
{
    std::string_view text;
    std::optional<int> mapIndent = {};
    std::optional<int> listIndent = {};
    std::optional<int> dashWidth = {};
    std::optional<Style> quotes = {};

    void observe(const Node &node)
    {
        if (!quotes && (node.style == Style::SingleQuoted || node.style == Style::DoubleQuoted))
            quotes = node.style;
        if (node.style == Style::Block && node.parent)
            observeBlock(node);
        for (const Node *child : node.children)
            observe(*child);
    }

    void observeBlock(const Node &node)
    {
        const bool underKey = node.parent->isMap();
        std::optional<int> &habit = underKey ? (node.isMap() ? mapIndent : listIndent) : dashWidth;
        if (habit || startsLine(text, node.range.begin) != underKey)
            return;
        habit = columnOf(text, node.range.begin) - columnOf(text, node.parent->range.begin);
    }
};

} // namespace

Layout Layout::of(const Tree &tree, const Node &root)
{
    Habits habits{viewOf(tree.text())};
    habits.observe(root);

    Layout layout;
    layout.mapIndent = qMax(1, habits.mapIndent.value_or(layout.mapIndent));
    layout.listIndent = qMax(0, habits.listIndent.value_or(layout.mapIndent));
    layout.dashWidth = qMax(2, habits.dashWidth.value_or(layout.dashWidth));
    layout.quotes = habits.quotes.value_or(layout.quotes);
    layout.isJson = root.style == Style::Flow && !root.entries.empty()
                    && root.entries.front().key->style == Style::DoubleQuoted;
    return layout;
}

} // namespace jobsmith::yaml
