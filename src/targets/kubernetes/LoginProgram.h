#pragma once

#include "core/Result.h"
#include "net/Route.h"

#include <QDateTime>
#include <QMap>

class QObject;

namespace jobsmith::kubernetes {

/// The `exec` of a kubeconfig's user: a program that prints credentials, as EKS, GKE and AKS have.
struct LoginProgram
{
    struct Credentials
    {
        QString token;
        QByteArray certificate;
        QByteArray key;
        QDateTime expiry; ///< Unset if they last until the cluster refuses them.
    };

    QString command;
    QStringList arguments;
    QMap<QString, QString> variables = {};
    QString apiVersion;
    QString interactiveMode;
    QString installHint;
    bool wantsClusterInfo = false;

    /// As a shell would take it, with the values of variables that may be secret masked.
    QString commandLine() const;
    /// Changes with all that decides what is run.
    QString fingerprint() const;

    /// It gets no terminal. What it prints on stdout reaches no error. `tell` gets its stderr as
    /// that comes.
    void run(const QUrl &server, const net::Route &route, QObject *context,
             const std::function<void(const QString &)> &tell,
             const Callback<Credentials> &done) const;
};

} // namespace jobsmith::kubernetes
