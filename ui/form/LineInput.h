#pragma once

#include "ui/form/FieldInput.h"

class QAction;
class QLineEdit;

namespace jobsmith {

/// One line of text, with a menu of values if there are any. The arrow keys step a number.
class LineInput : public FieldInput
{
    Q_OBJECT

public:
    explicit LineInput(const FieldSpec &spec);

    QString text() const override;
    void showText(const QString &text) override;
    void resetText(const QString &text) override;
    void setChoices(const QList<Choice> &choices) override;
    void setOutline(Tone tone) override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showChoices();

    QLineEdit *m_line;
    bool m_isNumber;
    QList<Choice> m_choices;
    QAction *m_showChoices = nullptr;
};

} // namespace jobsmith
