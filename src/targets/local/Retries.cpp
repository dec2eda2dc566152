#include "targets/local/Retries.h"

namespace jobsmith::local {

Retries::Retries(qint64 allowed)
    : m_unknownLeft(allowed < 0 ? insteadOfForever : std::min<qint64>(allowed, most))
{
}

bool Retries::take(FailureClass failure)
{
    if (failure == FailureClass::Transient && m_transientLeft > 0)
        --m_transientLeft;
    else if (failure == FailureClass::Unknown && m_unknownLeft > 0)
        --m_unknownLeft;
    else
        return false;
    ++m_used;
    return true;
}

} // namespace jobsmith::local
