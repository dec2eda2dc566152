#pragma once

#include "targets/Target.h"

#include "ui/controls/Dialog.h"

namespace jobsmith {

/// Shows a plan. Accepting it means that this very plan is to be submitted.
class PreviewDialog : public Dialog
{
    Q_OBJECT

public:
    PreviewDialog(const Plan &plan, QWidget *parent);
};

} // namespace jobsmith
