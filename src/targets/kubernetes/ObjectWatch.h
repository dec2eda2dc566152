#pragma once

#include "core/Waiters.h"
#include "net/Backoff.h"
#include "targets/kubernetes/Api.h"

#include <QElapsedTimer>
#include <QTimer>

namespace jobsmith::kubernetes {

/// A copy of some objects that is kept current: by one list, and then by a watch that goes on from
/// where it was after any break. It lists again only when the server no longer has that place.
class ObjectWatch : public QObject
{
    Q_OBJECT

public:
    /// `path` is that of a list, with its selectors.
    ObjectWatch(KubeAccount &account, QString path, QObject *parent);

    /// By name.
    const QMap<QString, QJsonObject> &objects() const { return m_objects; }
    bool isCurrent() const { return m_isCurrent; }
    /// At once if it is. Otherwise it tries now, and tells how that went.
    void whenCurrent(QObject *context, const Callback<> &done);
    /// Lists anew, for when an event may still be on its way.
    void renew();

signals:
    void changed();

private:
    Api restart();
    void proceed();
    void list();
    void watch();
    void take(const QByteArray &bytes);
    void apply(const QJsonObject &event);
    void handleEnd(const Result<> &outcome);
    void becomeCurrent();

    KubeAccount &m_account;
    QString m_path;
    QMap<QString, QJsonObject> m_objects;
    QString m_version; ///< Empty when a list is due.
    QByteArray m_unfinishedLine;
    QObject *m_request = nullptr; ///< The context of the one that is under way.
    bool m_isCurrent = false;

    Waiters m_waiters;
    QTimer m_timer;
    QElapsedTimer m_requestAge;
    net::Backoff m_pauses;
};

} // namespace jobsmith::kubernetes
