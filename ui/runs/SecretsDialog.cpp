#include "ui/runs/SecretsDialog.h"

#include <QLineEdit>

namespace jobsmith {
namespace {

constexpr qsizetype mostSecretFields = 12; // More would not fit on a small screen.

} // namespace

SecretsDialog::SecretsDialog(Redaction clone, QWidget *parent)
    : FormDialog(tr("Enter the job's secrets"), tr("Clone"), parent)
    , m_clone(std::move(clone))
{
    setNote(addNote(tr("Reason")),
            tr("They are not in the keychain. Those that you leave out can be entered in the "
               "YAML view; Submit waits for them."));
    for (const Blank &blank : m_clone.blanks.mid(0, mostSecretFields)) {
        m_values.append(
            addLine(blank.isCopy ? tr("Copy at %1").arg(blank.secret) : blank.secret.left(40)));
        m_values.last()->setEchoMode(QLineEdit::Password);
    }
    m_values.first()->setFocus();
}

void SecretsDialog::confirm()
{
    QMap<QString, QString> values;
    for (qsizetype i = 0; i < m_values.size(); ++i)
        values.insert(m_clone.blanks[i].secret, m_values[i]->text());
    accept();
    emit filled(refill(m_clone, values));
}

} // namespace jobsmith
