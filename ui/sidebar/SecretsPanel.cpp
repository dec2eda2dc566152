#include "ui/sidebar/SecretsPanel.h"

#include "targets/KeptSecrets.h"
#include "ui/controls/FormDialog.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/form/EntryTable.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QToolButton>

namespace jobsmith {
namespace {

/// Asks for the value behind a name that the file already has.
class KeychainDialog : public FormDialog
{
public:
    KeychainDialog(Vault &vault, const QString &entry, QWidget *parent)
        : FormDialog(SecretsPanel::tr("Set the value in your keychain"), SecretsPanel::tr("Store"),
                     parent)
        , m_vault(vault)
        , m_entry(entry)
    {
        setNote(addNote(SecretsPanel::tr("Entry")),
                SecretsPanel::tr(
                    "The file names the entry %1. Each user keeps a value of their own under it.")
                    .arg(entry));
        m_value = addLine(SecretsPanel::tr("Value"));
        m_value->setEchoMode(QLineEdit::Password);
        m_value->setFocus();
    }

private:
    void confirm() override
    {
        if (m_value->text().isEmpty())
            return report(Tone::Error, SecretsPanel::tr("Enter the secret."));
        keepSecret(m_vault, m_entry, m_value->text(), this, [this](const Result<> &kept) {
            if (kept)
                accept();
            else
                report(Tone::Error, kept.error().message);
        });
    }

    Vault &m_vault;
    QString m_entry;
    QLineEdit *m_value = nullptr;
};

} // namespace

SecretsPanel::SecretsPanel(FieldBinder &binder)
    : Panel(binder, tr("Values that other users of a cluster cannot read. Keep them in the "
                       "keychain, and the file is safe to commit."))
{
    auto *show = new QCheckBox(tr("Show the values"));
    show->setChecked(context().showsSecrets());
    connect(show, &QCheckBox::toggled, &context(), &EditorContext::setShowsSecrets);
    add(show);
    add(new EntryTable(binder, Field::Secret, [this](EntryRow &row) { decorate(row); }));
}

void SecretsPanel::decorate(EntryRow &row)
{
    auto &line = static_cast<QLineEdit &>(row.value().input().control());
    QToolButton *keep = textButton({}, "secrets"_L1);
    keep->setAccessibleName(tr("Keychain of %1").arg(line.accessibleName()));
    addUsage(row);
    row.addLine(keep, Qt::AlignLeft);

    const auto entry = [this, &row] {
        return keychainEntryOf(binder().file().fieldText(row.ref()));
    };
    const auto follow = [=, this, &line, &row] {
        const bool isKept = !entry().isEmpty();
        line.setEchoMode(isKept || context().showsSecrets() ? QLineEdit::Normal
                                                            : QLineEdit::Password);
        // Typing over the name would put a secret back into the file, in plain sight.
        line.setEnabled(!isKept || line.hasFocus());
        keep->setText(isKept ? tr("In the keychain: set its value…")
                             : tr("Keep it in the keychain"));
        keep->setEnabled(!binder().file().fieldText(row.ref()).isEmpty());
    };
    connect(&row, &EntryRow::shown, this, follow);
    connect(&context(), &EditorContext::showsSecretsChanged, &row, follow);
    connect(keep, &QToolButton::clicked, this, [=, this, &row] {
        if (entry().isEmpty())
            moveToKeychain(row.ref());
        else
            (new KeychainDialog(context().workspace.vault(), entry(), this))->open();
    });
}

void SecretsPanel::moveToKeychain(const FieldRef &secret)
{
    const QString value = binder().file().fieldText(secret);
    const QString entry = newKeychainEntry(secret.key);
    keepSecret(context().workspace.vault(), entry, value, this, [=, this](const Result<> &kept) {
        if (!kept)
            emit failed(kept.error());
        else if (binder().file().fieldText(secret) == value) // The keychain may have taken a while.
            binder().applyStep(SetField{secret, keychainPrefix + entry});
    });
}

} // namespace jobsmith
