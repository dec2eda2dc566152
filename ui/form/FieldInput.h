#pragma once

#include "job/Field.h"
#include "ui/controls/Theme.h"

#include <QWidget>

namespace jobsmith {

/// The control in which one type of field is entered. It is the child of that control's widget.
class FieldInput : public QObject
{
    Q_OBJECT

public:
    static FieldInput *make(const FieldSpec &spec);

    /// The widget to lay out. The focus goes to its proxy, if it has one.
    QWidget &widget() const { return *static_cast<QWidget *>(parent()); }
    QWidget &control() const { return widget().focusProxy() ? *widget().focusProxy() : widget(); }

    virtual QString text() const = 0;
    /// Keeps caret, selection and scroll position.
    virtual void showText(const QString &text) = 0;
    /// For a value that has nothing to do with the one before, such as another role's.
    virtual void resetText(const QString &text) { showText(text); }
    virtual void setChoices(const QList<Choice> & /*choices*/) {}
    virtual void setOutline(Tone /*tone*/) {}

signals:
    /// By the user only.
    void edited();
    /// What is entered next is another undo step.
    void finished();

protected:
    using QObject::QObject;
};

} // namespace jobsmith
