#pragma once

#include "ui/sidebar/Panel.h"

namespace jobsmith {

class ParametersPanel : public Panel
{
    Q_OBJECT

public:
    explicit ParametersPanel(FieldBinder &binder);
};

} // namespace jobsmith
