#pragma once

#include "formats/Runtime.h"

namespace jobsmith::local {

/// Decides whether a job or task starts again. Where a cluster would go on for ever, this stops.
class Retries
{
public:
    static constexpr int insteadOfForever = 3;
    static constexpr int most = 100;

    /// A negative count means without limit.
    explicit Retries(qint64 allowed);

    /// Uses up a retry, if one is left for this class of failure.
    bool take(FailureClass failure);
    int used() const { return m_used; }

private:
    qint64 m_unknownLeft;
    int m_transientLeft = insteadOfForever;
    int m_used = 0;
};

} // namespace jobsmith::local
