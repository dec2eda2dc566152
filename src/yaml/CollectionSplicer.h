#pragma once

#include "core/Splice.h"
#include "yaml/Writer.h"

namespace jobsmith::yaml {

/// Proposes splices that add members to one map or list, or remove them. Borrows its arguments.
class CollectionSplicer
{
public:
    CollectionSplicer(std::string_view text, const Writer &writer, const Node &collection);

    Splices appendPair(std::string_view key, const Value &value) const;
    Splices insertItems(qsizetype index, const std::vector<Value> &items) const;
    /// A member takes the comments on its own lines with it; those above and below stay.
    Splices remove(qsizetype first, qsizetype count) const;
    /// In a block list, an item takes along the comments on its lines and directly above it.
    Splices reorder(const std::vector<qsizetype> &order) const;

private:
    bool isFlow() const { return m_collection.style == Style::Flow; }
    int column() const;
    TextRange member(qsizetype index) const;
    Style itemStyle() const;
    TextRange memberWithComments(qsizetype index) const;
    std::optional<Splice> keepLastScalarUnterminated() const;
    std::optional<qsizetype> commaAfter(qsizetype index) const;

    Splices insertInBlock(qsizetype index, const QByteArrayList &members) const;
    Splices insertInFlow(qsizetype index, const QByteArrayList &members) const;
    Splices removeFromBlock(qsizetype first, qsizetype count) const;
    Splices removeFromFlow(qsizetype first, qsizetype count) const;

    std::string_view m_text;
    const Writer &m_writer;
    const Node &m_collection;
    qsizetype m_size;
};

} // namespace jobsmith::yaml
