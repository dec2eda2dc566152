#pragma once

#include "yaml/Value.h"

#include <QRandomGenerator>

namespace jobsmith::test {

/// Makes values, and spells them in the many ways that people do. It shares no code with the
/// product's writer, so that each checks the other.
class RandomYaml
{
public:
    explicit RandomYaml(quint32 seed);

    int below(qsizetype limit) { return m_random.bounded(int(limit)); }
    std::string newKey();
    yaml::Value value(int depth);
    yaml::Value map(int depth);

    /// A document for `root`, a map. Each comment in it is unique.
    QByteArray spell(const yaml::Value &root);

private:
    QByteArray comment();
    QByteArray lineEnding();
    QByteArray inlineText(const yaml::Value &value);
    QByteArray members(const yaml::Value &collection, int column);
    QByteArray afterIndicator(const yaml::Value &value, int column, bool afterDash);

    QRandomGenerator m_random;
    int m_counter = 0;
    int m_indent = 2;
};

} // namespace jobsmith::test
