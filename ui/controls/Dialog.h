#pragma once

#include "ui/controls/FocusOrder.h"

#include <QDialog>

namespace jobsmith {

/// The base of Jobsmith's dialogs. It deletes itself when closed.
class Dialog : public QDialog
{
protected:
    Dialog(const QString &title, QWidget *parent)
        : QDialog(parent)
    {
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
    }

    bool focusNextPrevChild(bool next) override { return moveFocusIn(*this, next); }
};

} // namespace jobsmith
