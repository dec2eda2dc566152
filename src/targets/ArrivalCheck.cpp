#include "targets/ArrivalCheck.h"

#include "net/Http.h"
#include "targets/Cluster.h"

#include <QTimer>

namespace jobsmith {

using namespace std::chrono_literals;

ArrivalCheck::ArrivalCheck()
    : m_deadline(net::networkTimeout())
    , m_pauses(std::make_shared<net::Backoff>(250ms, 4s))
{
}

void ArrivalCheck::run(const Look &look, IfAbsent ifAbsent, QObject *context,
                       const std::function<void(Finding)> &done) const
{
    const auto judge = [=, *this](const Result<Finding> &finding) {
        const bool mayChange = finding ? finding == Finding::Absent && ifAbsent == IfAbsent::AwaitIt
                                       : isTransient(finding.error());
        if (mayChange && hasTimeLeft())
            run(look, ifAbsent, context, done);
        else
            done(finding.value_or(Finding::Unknown));
    };
    QTimer::singleShot(m_pauses->next(), context, [look, judge] { look(judge); });
}

} // namespace jobsmith
