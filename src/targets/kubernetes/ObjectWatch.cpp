#include "targets/kubernetes/ObjectWatch.h"

#include "targets/Cluster.h"

#include <QJsonDocument>

namespace jobsmith::kubernetes {
namespace {

using namespace std::chrono_literals;

/// For a user who may list but not watch.
constexpr auto pauseBetweenLists = 3s;

} // namespace

ObjectWatch::ObjectWatch(KubeAccount &account, QString path, QObject *parent)
    : QObject(parent)
    , m_account(account)
    , m_path(std::move(path))
    , m_pauses(250ms, 30s)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &ObjectWatch::proceed);
    m_timer.start(0);
}

void ObjectWatch::whenCurrent(QObject *context, const Callback<> &done)
{
    if (m_isCurrent)
        return done({});
    m_waiters.add(context, done);
    if (m_timer.isActive())
        m_timer.start(0);
}

void ObjectWatch::renew()
{
    restart();
    m_isCurrent = false;
    m_version.clear();
    m_timer.start(0);
}

/// Late answers to an earlier request are dropped with its context.
Api ObjectWatch::restart()
{
    delete std::exchange(m_request, new QObject(this));
    m_requestAge.start();
    m_unfinishedLine.clear();
    return {m_account, Initiative::Background, m_request};
}

void ObjectWatch::proceed()
{
    if (m_version.isEmpty())
        list();
    else
        watch();
}

void ObjectWatch::list()
{
    // The user waits for this list, and each page of it is a round trip.
    constexpr int pageSize = 2 * Api::usualPageSize;
    const auto takeAll = [this](const Result<ObjectList> &listed) {
        if (!listed) {
            m_isCurrent = false;
            m_timer.start(m_pauses.next());
            return m_waiters.tell(fail(listed.error()));
        }
        m_objects.clear();
        for (const QJsonObject &object : listed->items)
            m_objects.insert(nameOf(object), object);
        m_version = listed->version;
        m_timer.start(m_version.isEmpty() ? pauseBetweenLists : 0s);
        becomeCurrent();
    };
    restart().list(m_path, takeAll, pageSize);
}

void ObjectWatch::watch()
{
    // The server sends a bookmark about once a minute, so longer silence is a dead connection.
    const std::chrono::seconds longestSilence = 3 * net::networkTimeout();
    QString path = withParameter(withParameter(m_path, "watch"_L1, u"true"_s),
                                 "allowWatchBookmarks"_L1, u"true"_s);
    path = withParameter(path, "timeoutSeconds"_L1,
                         QString::number(10 * net::networkTimeout().count()));
    restart().stream(withParameter(path, "resourceVersion"_L1, m_version), longestSilence,
                     std::bind_front(&ObjectWatch::take, this),
                     std::bind_front(&ObjectWatch::handleEnd, this));
}

void ObjectWatch::take(const QByteArray &bytes)
{
    m_unfinishedLine += bytes;
    if (bytes.contains('\n')) {
        QByteArrayList lines = m_unfinishedLine.split('\n');
        m_unfinishedLine = lines.takeLast();
        for (const QByteArray &line : std::as_const(lines))
            apply(QJsonDocument::fromJson(line).object());
    }
    if (m_unfinishedLine.size() > net::maxReplyBytes) {
        m_unfinishedLine.clear();
        m_version.clear();
    }
    if (m_version.isEmpty()) {
        m_isCurrent = false;
        m_timer.start(m_pauses.next());
    } else if (!m_isCurrent || !bytes.isEmpty()) {
        becomeCurrent();
    }
}

void ObjectWatch::apply(const QJsonObject &event)
{
    const QString type = event["type"_L1].toString();
    const QJsonObject object = event["object"_L1].toObject();
    // A version that is too old comes as an error in a reply with the status 200.
    if (type == "ERROR"_L1)
        m_version.clear();
    if (m_version.isEmpty() || type.isEmpty())
        return;
    m_version = object["metadata"_L1]["resourceVersion"_L1].toString(m_version);
    m_pauses.reset();
    if (type == "DELETED"_L1)
        m_objects.remove(nameOf(object));
    else if (type != "BOOKMARK"_L1)
        m_objects.insert(nameOf(object), object);
}

void ObjectWatch::handleEnd(const Result<> &outcome)
{
    if (m_timer.isActive())
        return;
    if (m_requestAge.elapsed() > 1000 * net::networkTimeout().count())
        m_pauses.reset();
    if (outcome)
        return m_timer.start(std::min<net::Backoff::Pause>(m_pauses.next(), pauseBetweenLists));
    if (!isTransient(outcome.error())) {
        m_version.clear();
        return m_timer.start(outcome.error().code == expiredCode || !m_waiters.isEmpty()
                                 ? 250ms
                                 : pauseBetweenLists);
    }
    m_isCurrent = false;
    m_timer.start(m_pauses.next());
    m_waiters.tell(outcome);
}

void ObjectWatch::becomeCurrent()
{
    m_isCurrent = true;
    emit changed();
    m_waiters.tell({});
}

} // namespace jobsmith::kubernetes
