#pragma once

#include "ui/controls/Theme.h"

#include "ui/controls/Dialog.h"

class QDialogButtonBox;
class QFormLayout;
class QLineEdit;

namespace jobsmith {

class Label;

/// A dialog of a few fields, with a line for what became of them.
class FormDialog : public Dialog
{
    Q_OBJECT

protected:
    FormDialog(const QString &title, const QString &confirmCaption, QWidget *parent);

    /// The main button was pressed. The dialog stays open until accept() is called.
    virtual void confirm() = 0;

    QFormLayout &form() const { return *m_form; }
    QDialogButtonBox &buttons() const { return *m_buttons; }
    QPushButton &confirmButton() const { return *m_confirm; }
    void addField(const QString &label, QWidget *field);
    QLineEdit *addLine(const QString &label, const QString &text = {});
    /// Hidden while it is empty.
    Label *addNote(const QString &accessibleName, Tone tone = Tone::Muted);
    void setNote(Label *note, const QString &text);
    void report(Tone tone, const QString &message);
    /// Takes the height that its rows need now.
    void fit();

    void showEvent(QShowEvent *event) override;

private:
    QFormLayout *m_form;
    Label *m_outcome;
    QDialogButtonBox *m_buttons;
    QPushButton *m_confirm;
};

} // namespace jobsmith
