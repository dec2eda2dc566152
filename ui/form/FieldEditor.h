#pragma once

#include "job/Diagnostic.h"
#include "ui/controls/Theme.h"

#include <QWidget>

class QLineEdit;

namespace jobsmith {

class Card;
class CodeEditor;
class Label;

/// One field of the form: its label, its input and, below them, its problem.
class FieldEditor : public QWidget
{
    Q_OBJECT

public:
    explicit FieldEditor(const FieldSpec &spec);

    Field field() const { return m_spec.field; }
    QString text() const;
    /// Keeps caret, selection and scroll position.
    void showText(const QString &text);
    /// For a value that has nothing to do with the one before, such as another role's.
    void resetText(const QString &text);

    /// Values to pick from a menu, beside typing one.
    void setChoices(const QStringList &choices);

    void showProblem(Severity severity, const QString &message);
    void clearProblem();

signals:
    /// By the user only.
    void edited();
    void left();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget *makeLineEdit();
    QWidget *makeCodeEditor();
    void showRemark(const QString &remark, Tone tone, Tone outline);
    void step(int by);
    void showChoices();

    FieldSpec m_spec;
    QLineEdit *m_line = nullptr;
    CodeEditor *m_code = nullptr;
    Card *m_codeFrame = nullptr;
    Label *m_remark;
    QStringList m_choices;
    QAction *m_showChoices = nullptr;
};

} // namespace jobsmith
