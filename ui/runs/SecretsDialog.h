#pragma once

#include "formats/Redaction.h"
#include "ui/controls/FormDialog.h"

namespace jobsmith {

/// Asks for the secrets that a clone lacks.
class SecretsDialog : public FormDialog
{
    Q_OBJECT

public:
    SecretsDialog(Redaction clone, QWidget *parent);

signals:
    /// A secret that was left empty stays masked, which keeps the job from being submitted.
    void filled(const QByteArray &text);

private:
    void confirm() override;

    Redaction m_clone;
    QList<QLineEdit *> m_values; ///< In step with the blanks.
};

} // namespace jobsmith
