#include "ui/targets/LoginNotice.h"

#include "targets/Account.h"
#include "ui/controls/Label.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QPushButton>
#include <QTimer>

namespace jobsmith {

LoginNotice::LoginNotice(Account &account, QWidget *window)
    : FormDialog(tr("Sign in to %1").arg(account.profile().name), tr("Copy"), window)
    , m_account(&account)
    , m_label(addNote(tr("Message of the login program"), Tone::Text))
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    buttons().button(QDialogButtonBox::Cancel)->setText(tr("Hide"));
    setAttribute(Qt::WA_DeleteOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    const auto end = [this] {
        m_account = nullptr;
        deleteLater();
    };
    connect(&account, &Account::loginProgramEnded, this, end);
    connect(&account, &QObject::destroyed, this, end);
    QTimer::singleShot(std::chrono::seconds(1), this, &QWidget::show);
}

void LoginNotice::add(Account &account, const QString &text, QWidget *window)
{
    constexpr qsizetype longestText = 1500;
    const QList<LoginNotice *> notices = window->findChildren<LoginNotice *>();
    const auto open = std::ranges::find(notices, &account, &LoginNotice::m_account);
    LoginNotice *notice = open == notices.end() ? new LoginNotice(account, window) : *open;
    notice->m_text = QString(notice->m_text + text).right(longestText);
    notice->setNote(notice->m_label, notice->m_text.trimmed());
}

void LoginNotice::confirm()
{
    QGuiApplication::clipboard()->setText(m_label->hasSelectedText() ? m_label->selectedText()
                                                                     : m_text.trimmed());
}

} // namespace jobsmith
