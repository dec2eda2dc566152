#pragma once

#include "ui/sidebar/Panel.h"

class QLineEdit;

namespace jobsmith {

class TwoLineList;

/// The variables that the current role's tasks will get. A click inserts one.
class VariablesPanel : public Panel
{
    Q_OBJECT

public:
    explicit VariablesPanel(FieldBinder &binder);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void follow();

    QLineEdit *m_search;
    TwoLineList *m_list;
};

} // namespace jobsmith
