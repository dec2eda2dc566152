#include "ui/targets/SignInDialog.h"

#include "net/Address.h"
#include "ui/controls/Label.h"
#include "ui/shell/Prompts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

namespace jobsmith {

using Method = TokenAccount::Method;

SignInDialog::SignInDialog(TokenAccount &account, Prompts &prompts, QWidget *parent)
    : FormDialog(tr("Sign in to %1").arg(account.profile().name), tr("Sign in"), parent)
    , m_account(account)
    , m_prompts(prompts)
    , m_method(new QComboBox)
    , m_keepInFile(new QCheckBox(tr("Keep the token in a file that only I can read")))
{
    Label *server = addNote(tr("Server"));
    setNote(addNote(tr("Warning"), Tone::Warning), account.transportWarning());
    addField(tr("Method"), m_method);
    m_user = addLine(tr("User name"), account.user());
    m_password = addLine(tr("Password"));
    m_token = addLine(tr("Token"));
    m_link = addLine(tr("Sign-in page"));
    m_password->setEchoMode(QLineEdit::Password);
    m_token->setEchoMode(QLineEdit::Password);
    m_token->setPlaceholderText(tr("From your profile in the portal"));
    m_link->setReadOnly(true);
    Label *keychain = addNote(tr("Keychain"));
    form().addRow(m_keepInFile);
    form().setRowVisible(m_keepInFile, false);

    connect(m_method, &QComboBox::activated, this, &SignInDialog::showMethod);
    connect(this, &QDialog::finished, this, [this] { m_attempt.reset(); });
    offer(Method::Password);
    const QString origin = net::originOf(account.profile().address);
    setNote(server, account.hasExpired() ? tr("Your sign-in to %1 has expired. Jobsmith goes on "
                                              "where it was once you have renewed it.")
                                               .arg(origin)
                                         : origin);
    account.greet(this, [this](const Result<TokenAccount::Greeting> &greeting) {
        if (!greeting)
            report(Tone::Error, greeting.error().message);
        else if (greeting->method != Method::Password)
            offer(greeting->method);
    });
    account.vault().checkKeychain(this, [this, keychain](bool isThere) {
        form().setRowVisible(m_keepInFile, !isThere);
        setNote(keychain, isThere
                              ? QString()
                              : tr("This computer has no keychain, or it is locked, so you stay "
                                   "signed in only until Jobsmith closes."));
    });
}

SignInDialog &SignInDialog::of(TokenAccount &account, Prompts &prompts, QWidget &window)
{
    for (SignInDialog *dialog : window.findChildren<SignInDialog *>()) {
        if (&dialog->m_account == &account && dialog->isVisible())
            return *dialog;
    }
    return *new SignInDialog(account, prompts, &window);
}

Method SignInDialog::method() const
{
    return Method(m_method->currentData().toInt());
}

void SignInDialog::offer(Method usual)
{
    const bool wantsToken = m_method->count() > 0 && method() == Method::Token;
    m_method->clear();
    if (usual != Method::Token)
        m_method->addItem(usual == Method::Password ? tr("Password")
                                                    : tr("Single sign-on in the browser"),
                          int(usual));
    m_method->addItem(tr("Paste a token"), int(Method::Token));
    m_method->setCurrentIndex(wantsToken ? m_method->count() - 1 : 0);
    showMethod();
    if (method() == Method::Password)
        (m_user->text().isEmpty() ? m_user : m_password)->setFocus();
}

void SignInDialog::showMethod()
{
    m_attempt.reset();
    form().setRowVisible(m_user, method() == Method::Password);
    form().setRowVisible(m_password, method() == Method::Password);
    form().setRowVisible(m_token, method() == Method::Token);
    form().setRowVisible(m_link, false);
    const QString usual = method() == Method::Browser ? tr("Open the browser") : tr("Sign in");
    confirmButton().setText(m_account.transportWarning().isEmpty() ? usual : tr("Sign in anyway"));
    confirmButton().setEnabled(true);
    report(Tone::Muted, {});
}

void SignInDialog::confirm()
{
    if (method() == Method::Password && (m_user->text().isEmpty() || m_password->text().isEmpty()))
        return (m_user->text().isEmpty() ? m_user : m_password)->setFocus();
    m_attempt = std::make_unique<QObject>();
    confirmButton().setEnabled(false);
    report(Tone::Muted, tr("Signing in…"));
    // Queued, since finishing destroys the context that is calling.
    const Callback<> done = [this](const Result<> &signedIn) {
        QMetaObject::invokeMethod(
            this, [this, signedIn] { finish(signedIn); }, Qt::QueuedConnection);
    };
    if (method() == Method::Password)
        m_account.signInWithPassword(m_user->text(), m_password->text(), m_attempt.get(), done);
    else if (method() == Method::Token)
        m_account.signInWithToken(m_token->text(), m_attempt.get(), done);
    else
        m_account.signInWithBrowser([this](const QUrl &url) { openBrowser(url); }, m_attempt.get(),
                                    done);
}

void SignInDialog::openBrowser(const QUrl &url)
{
    m_link->setText(url.toString(QUrl::FullyEncoded));
    m_link->setCursorPosition(0);
    form().setRowVisible(m_link, true);
    report(Tone::Muted,
           m_prompts.openInBrowser(url)
               ? tr("Waiting for you to sign in with the browser…")
               : tr("No browser could be started. Open the page above in one on this computer."));
}

void SignInDialog::finish(const Result<> &signedIn)
{
    const Result<> kept =
        signedIn && m_keepInFile->isChecked() ? m_account.keepTokenInFile() : signedIn;
    if (kept)
        return accept();
    showMethod();
    report(Tone::Error, kept.error().message);
    if (method() != Method::Browser) {
        QLineEdit *secret = method() == Method::Password ? m_password : m_token;
        secret->setFocus();
        secret->selectAll();
    }
}

} // namespace jobsmith
