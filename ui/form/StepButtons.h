#pragma once

#include "ui/form/FieldBinder.h"

#include <QWidget>

namespace jobsmith {

/// Adds, duplicates and removes the steps of a file.
class StepButtons : public QWidget
{
    Q_OBJECT

public:
    explicit StepButtons(FieldBinder &binder);
};

} // namespace jobsmith
