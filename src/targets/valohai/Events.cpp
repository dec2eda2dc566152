#include "targets/valohai/Events.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Format.h"
#include "logs/LogMirror.h"
#include "targets/Masking.h"

#include <QCryptographicHash>
#include <QTimer>

namespace jobsmith::valohai {
namespace {

using namespace std::chrono_literals;

constexpr int eventsOfAPoll = 100;
/// The last lines may reach the server after the final status.
constexpr auto pauseForStragglers = 1s;

QByteArray digestOf(const QJsonValue &event)
{
    const QString whole = event["stream"_L1].toString() + u' ' + event["message"_L1].toString();
    return event["time"_L1].toString().toLatin1() + ' '
           + QCryptographicHash::hash(whole.toUtf8(), QCryptographicHash::Sha1).toHex();
}

/// The index of the first event that the copy lacks; unset if the page does not reach back that
/// far.
std::optional<qsizetype> firstNew(const QJsonArray &events, qint64 total,
                                  const LogMirror::Mark &mark)
{
    const qint64 counted = mark.offset - (total - events.size());
    if (mark.offset == 0)
        return counted == 0 ? std::optional(0) : std::nullopt;
    if (counted > 0 && counted <= events.size() && digestOf(events[counted - 1]) == mark.digest)
        return counted;
    for (qsizetype index = events.size(); index > 0 && counted >= 0; --index) {
        if (digestOf(events[index - 1]) == mark.digest)
            return index;
    }
    return std::nullopt;
}

QByteArray textOf(const QJsonArray &events, qsizetype first, const EventOrder &order)
{
    QByteArray text;
    for (qsizetype index = first; index < events.size(); ++index) {
        const QJsonValue event = events[index];
        if (order.stream != LogStream::Both && event["stream"_L1] != streamName(order.stream))
            continue;
        const QByteArray message = event["message"_L1].toString().toUtf8();
        text += (event["stream"_L1] == "status"_L1 ? "[valohai] " : "") + message
                + (message.endsWith('\n') ? "" : "\n");
    }
    return withSecretsMasked(text, order.secrets);
}

void readEvents(const Api &api, const EventOrder &order, int limit, bool isLastLook,
                const Callback<> &done)
{
    const LogMirror mirror(order.copyPath);
    api.get(u"executions/%1/events/?limit=%2"_s.arg(order.execution).arg(limit),
            onSuccess(done, [=](const QJsonObject &page) {
                const LogMirror::Mark mark = mirror.mark();
                const QJsonArray events = page["events"_L1].toArray();
                const qint64 total = std::max<qint64>(page["total"_L1].toInteger(), events.size());
                std::optional<qsizetype> first = firstNew(events, total, mark);
                if (!first && limit > 0)
                    return readEvents(api, order, 0, isLastLook, done);

                QByteArray text;
                if (!first) {
                    const QString lastTime = QString::fromLatin1(mark.digest).section(u' ', 0, 0);
                    first = std::find_if(events.begin(), events.end(),
                                         [&](const QJsonValue &event) {
                                             return event["time"_L1].toString() > lastTime;
                                         })
                            - events.begin();
                    if (*first == 0 && !events.isEmpty() && total - events.size() != mark.offset)
                        text = LogMirror::note(
                            Tr::tr("Lines are missing here: Valohai no longer gave them."));
                }
                const bool hasNews = *first < events.size();
                const LogMirror::Mark next{hasNews ? total : mark.offset,
                                           hasNews ? digestOf(events.last()) : mark.digest,
                                           isLastLook && !hasNews};
                const Result<bool> stored =
                    hasNews || next.isComplete
                        ? mirror.append(mark, text + textOf(events, *first, order), next)
                        : true;
                if (!stored || !order.hasEnded || next.isComplete)
                    return done(stored.map([](bool) {}));
                QTimer::singleShot(pauseForStragglers, api.context,
                                   [=] { readEvents(api, order, eventsOfAPoll, true, done); });
            }));
}

} // namespace

void fetchEvents(const Api &api, const EventOrder &order, const Callback<> &done)
{
    const LogMirror::Mark mark = LogMirror(order.copyPath).mark();
    mark.isComplete ? done({})
                    : readEvents(api, order, order.hasEnded || mark.offset == 0 ? 0 : eventsOfAPoll,
                                 false, done);
}

} // namespace jobsmith::valohai
