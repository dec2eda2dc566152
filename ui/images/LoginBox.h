#pragma once

#include "images/DockerLogin.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;

namespace jobsmith {

/// The login with which a cluster is to pull an image.
class LoginBox : public QWidget
{
    Q_OBJECT

public:
    /// `login` is the one that the job has for `host`; its user is empty if there is none.
    /// `isForJob` says whether the job's format can hold the login.
    LoginBox(const QString &host, const images::Login &login, bool isForJob);

    /// Unset unless the box is ticked.
    std::optional<images::Login> login() const;
    /// What was entered for one registry is put aside while the image is on another.
    void setHost(const QString &host);

signals:
    void failed(const QString &message);

private:
    void showLogin(const std::optional<images::Login> &login);
    void useDockerLogin();

    QString m_host;
    QHash<QString, std::optional<images::Login>> m_putAside;
    QCheckBox *m_isNeeded;
    QLineEdit *m_user;
    QLineEdit *m_password;
};

} // namespace jobsmith
