#pragma once

#include <QDialog>

namespace jobsmith {

/// Shows something that is too long for a banner. It deletes itself when closed.
class ReadingDialog : public QDialog
{
    Q_OBJECT

public:
    ReadingDialog(const QString &title, QWidget *view, QWidget *parent);
};

} // namespace jobsmith
