#pragma once

#include "ui/sidebar/Panel.h"

namespace jobsmith {

class TensorBoardPanel : public Panel
{
    Q_OBJECT

public:
    explicit TensorBoardPanel(FieldBinder &binder);
};

} // namespace jobsmith
