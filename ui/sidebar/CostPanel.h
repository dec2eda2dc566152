#pragma once

#include "ui/sidebar/Panel.h"

class QDoubleSpinBox;
class QSpinBox;

namespace jobsmith {

class Label;
class TwoLineList;

/// The target's kinds of machine with their prices, and what a run or a sweep would cost.
class CostPanel : public Panel
{
    Q_OBJECT

public:
    explicit CostPanel(FieldBinder &binder);

private:
    void followTarget();
    void follow();

    QDoubleSpinBox *m_hours;
    QSpinBox *m_runs;
    Label *m_estimate;
    TwoLineList *m_list;
    QMetaObject::Connection m_capacityLink;
};

} // namespace jobsmith
