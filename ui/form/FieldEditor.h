#pragma once

#include "job/Diagnostic.h"
#include "ui/form/FieldInput.h"

#include <QWidget>

class QHBoxLayout;

namespace jobsmith {

class Label;

/// One field of the form: its label, its input and, below them, its problem.
class FieldEditor : public QWidget
{
    Q_OBJECT

public:
    /// The editor of an entry has no label, since its key stands beside it.
    explicit FieldEditor(const FieldSpec &spec);

    const FieldSpec &spec() const { return m_spec; }
    Field field() const { return m_spec.field; }
    FieldInput &input() const { return *m_input; }

    /// Which entry it shows, if the field has entries.
    const QString &key() const { return m_key; }
    void setKey(const QString &key) { m_key = key; }

    /// Puts a control beside the input.
    void addButton(QWidget *button);
    /// The label for its problem, for a narrow editor's owner to lay out in a wider place.
    Label &remark() const { return *m_remark; }

    bool hasProblem() const { return m_severity.has_value(); }
    void showProblem(Severity severity, const QString &message);
    void clearProblem();
    /// A neutral remark, which shows while there is no problem.
    void setNote(const QString &note);
    /// Says that the caret of the text view is in this field.
    void setHighlighted(bool isHighlighted);

signals:
    void entered();
    void left();
    /// The user has pressed Escape.
    void abandoned();
    void visibilityChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showState();

    FieldSpec m_spec;
    QString m_key;
    FieldInput *m_input;
    QHBoxLayout *m_row;
    Label *m_label = nullptr;
    Label *m_remark;
    std::optional<Severity> m_severity;
    QString m_problem;
    QString m_note;
    bool m_isHighlighted = false;
};

} // namespace jobsmith
