#pragma once

#include "ui/sidebar/Panel.h"

namespace jobsmith {

/// The files that a step gets.
class InputsPanel : public Panel
{
    Q_OBJECT

public:
    explicit InputsPanel(FieldBinder &binder);
};

} // namespace jobsmith
