#pragma once

#include "ui/controls/FormDialog.h"

namespace jobsmith {

class Account;

/// Shows what a login program prints while it waits for the user, such as a device code. It lives
/// until the program ends, and stays hidden if that happens at once.
class LoginNotice : public FormDialog
{
    Q_OBJECT

public:
    /// Adds `text` to the account's notice over `window`, which is made if there is none.
    static void add(Account &account, const QString &text, QWidget *window);

private:
    LoginNotice(Account &account, QWidget *window);

    void confirm() override;

    const Account *m_account;
    Label *m_label;
    QString m_text;
};

} // namespace jobsmith
