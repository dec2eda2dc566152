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

    Label *m_outcome;
    bool m_isGenerating = false;
};

} // namespace jobsmith
