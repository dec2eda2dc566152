#pragma once

#include "targets/TokenAccount.h"
#include "ui/controls/FormDialog.h"

class QCheckBox;
class QComboBox;

namespace jobsmith {

class Prompts;

/// Signs in to one cluster. It is accepted once that has worked.
class SignInDialog : public FormDialog
{
    Q_OBJECT

public:
    SignInDialog(TokenAccount &account, Prompts &prompts, QWidget *parent);

    /// The one that is open for the account, or else a new one.
    static SignInDialog &of(TokenAccount &account, Prompts &prompts, QWidget &window);

private:
    void confirm() override;
    void offer(TokenAccount::Method usual);
    void showMethod();
    void openBrowser(const QUrl &url);
    void finish(const Result<> &signedIn);
    TokenAccount::Method method() const;

    TokenAccount &m_account;
    Prompts &m_prompts;
    QComboBox *m_method;
    QLineEdit *m_user = nullptr;
    QLineEdit *m_password = nullptr;
    QLineEdit *m_token = nullptr;
    QLineEdit *m_link = nullptr;
    QCheckBox *m_keepInFile;
    std::unique_ptr<QObject> m_attempt; ///< The context of the sign-in that is under way.
};

} // namespace jobsmith
