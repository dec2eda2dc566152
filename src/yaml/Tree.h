#pragma once

#include "core/Result.h"
#include "yaml/Node.h"

#include <QList>

#include <memory>

namespace jobsmith::yaml {

constexpr int maxDepth = 100;
constexpr qint64 maxExpandedNodes = 1'000'000;
constexpr qint64 maxExpandedBytes = qint64(64) << 20;

struct TreeData;

/// A YAML text with its values and the place of each. Immutable, cheap to copy, and safe to read
/// from any thread; its nodes live as long as any copy does.
class Tree
{
public:
    /// Fails on broken syntax and on text past the limits above.
    [[nodiscard]] static Result<Tree> parse(const QByteArray &text, Dialect dialect);

    const QByteArray &text() const;
    std::string_view source(const Node &node) const;
    Dialect dialect() const;

    std::span<const Node *const> documents() const;
    /// The first document; absent in a text without one.
    const Node &root() const;
    /// The last that starts at or before `offset`, or else the first.
    const Node &documentAt(qsizetype offset) const;
    std::span<const Node *const> aliases() const;

    /// What strict readers refuse although the text can be read: repeated keys (here the last one
    /// counts), unknown tags, merges of anything but maps.
    const QList<Error> &flaws() const;

private:
    explicit Tree(std::shared_ptr<const TreeData> data);

    std::shared_ptr<const TreeData> m_data;
};

} // namespace jobsmith::yaml
