#pragma once

#include <algorithm>
#include <chrono>

namespace jobsmith::net {

/// Pauses that double from `shortest` up to `longest`.
class Backoff
{
public:
    using Pause = std::chrono::milliseconds;

    Backoff(Pause shortest, Pause longest)
        : m_shortest(shortest)
        , m_longest(longest)
        , m_next(shortest)
    {
    }

    Pause next()
    {
        const Pause pause = m_next;
        m_next = std::min(2 * m_next, m_longest);
        return pause;
    }
    void reset() { m_next = m_shortest; }

private:
    Pause m_shortest;
    Pause m_longest;
    Pause m_next;
};

} // namespace jobsmith::net
