#pragma once

#include "ui/controls/Dialog.h"

namespace jobsmith {

/// Shows something that is too long for a banner.
class ReadingDialog : public Dialog
{
    Q_OBJECT

public:
    ReadingDialog(const QString &title, QWidget *view, QWidget *parent);
};

} // namespace jobsmith
