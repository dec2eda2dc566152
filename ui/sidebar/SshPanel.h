#pragma once

#include "ui/sidebar/Panel.h"

namespace jobsmith {

class SshPanel : public Panel
{
    Q_OBJECT

public:
    explicit SshPanel(FieldBinder &binder);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void offerKeys();
    void generate();

    QWidget *m_generate;
    Label *m_outcome;
};

} // namespace jobsmith
