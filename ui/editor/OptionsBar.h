#pragma once

#include "targets/Target.h"

#include <QWidget>

namespace jobsmith {

class Prompts;

/// A control for each option that a target declares.
class OptionsBar : public QWidget
{
    Q_OBJECT

public:
    OptionsBar(const Target &target, Prompts &prompts);

    const OptionValues &values() const { return m_values; }

private:
    QWidget *makeChoice(const TargetOption &option);
    QWidget *makeFolderChoice(const TargetOption &option);

    Prompts &m_prompts;
    OptionValues m_values;
};

} // namespace jobsmith
