#include "ui/images/LoginBox.h"

#include "ui/controls/LineEdit.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>

namespace jobsmith {

LoginBox::LoginBox(const QString &host, const images::Login &login, bool isForJob)
    : m_host(host)
    , m_isNeeded(new QCheckBox(
          isForJob ? tr("Pull it with a login; the password is written as a secret")
                   : tr("Look it up with a login; the cluster needs its own, in imagePullSecrets")))
    , m_user(lineEdit(tr("Registry user"), tr("User")))
    , m_password(lineEdit(tr("Registry password"), tr("Password or token")))
{
    m_isNeeded->setAccessibleName(tr("Pull it with a login"));
    m_password->setEchoMode(QLineEdit::Password);
    auto *useDocker = new QPushButton(tr("Use my Docker login"));
    useDocker->setAutoDefault(false);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_isNeeded);
    auto *fields = new QWidget;
    layout->addWidget(fields);
    auto *row = new QHBoxLayout(fields);
    row->setContentsMargins({});
    row->addWidget(m_user, 1);
    row->addWidget(m_password, 1);
    row->addWidget(useDocker);
    fields->hide();

    connect(m_isNeeded, &QCheckBox::toggled, fields, &QWidget::setVisible);
    connect(useDocker, &QPushButton::clicked, this, &LoginBox::useDockerLogin);
    showLogin(login.user.isEmpty() ? std::nullopt : std::optional(login));
}

std::optional<images::Login> LoginBox::login() const
{
    if (!m_isNeeded->isChecked())
        return std::nullopt;
    return images::Login{m_user->text().trimmed(), m_password->text()};
}

void LoginBox::setHost(const QString &host)
{
    if (host == m_host)
        return;
    m_putAside.insert(std::exchange(m_host, host), login());
    showLogin(m_putAside.value(host));
}

void LoginBox::showLogin(const std::optional<images::Login> &login)
{
    m_isNeeded->setChecked(login.has_value());
    m_user->setText(login ? login->user : QString());
    m_password->setText(login ? login->secret : QString());
}

void LoginBox::useDockerLogin()
{
    images::findDockerLogin(
        m_host, this, [this, host = m_host](const std::optional<images::Login> &found) {
            if (!found)
                emit failed(
                    tr("Docker has no login for %1. Enter one here, or run: docker login %1")
                        .arg(host));
            else if (found->user.isEmpty())
                emit failed(tr("Docker's login for %1 is of a kind that a cluster cannot use. "
                               "Enter a user and a password.")
                                .arg(host));
            else if (host == m_host)
                showLogin(found);
        });
}

} // namespace jobsmith
