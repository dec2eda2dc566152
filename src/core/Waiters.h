#pragma once

#include "core/Result.h"

#include <QList>
#include <QPointer>

namespace jobsmith {

/// Callbacks that all wait for one outcome.
class Waiters
{
public:
    void add(QObject *context, Callback<> done) { m_all.append({context, std::move(done)}); }
    bool isEmpty() const { return m_all.isEmpty(); }

    /// Calls each waiter whose context still exists. A callback may add another waiter.
    void tell(const Result<> &outcome)
    {
        const Result<> own = outcome; // NOLINT(performance-unnecessary-copy-initialization): a
                                      // callback may change it.
        for (const auto &[context, done] : std::exchange(m_all, {})) {
            if (context)
                done(own);
        }
    }

private:
    QList<std::pair<QPointer<QObject>, Callback<>>> m_all;
};

} // namespace jobsmith
