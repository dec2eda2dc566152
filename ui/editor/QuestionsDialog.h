#pragma once

#include "targets/Interaction.h"
#include "targets/Target.h"
#include "ui/controls/FormDialog.h"

namespace jobsmith {

class Prompts;

/// Asks for what a job leaves open and one run needs. The answers do not change the file.
class QuestionsDialog : public FormDialog
{
    Q_OBJECT

public:
    QuestionsDialog(Submission submission, const OpenValues &questions, Prompts &prompts,
                    QWidget *parent);

    /// With the answers in it, once the dialog is accepted.
    const Submission &submission() const { return m_submission; }

private:
    void confirm() override;

    Submission m_submission;
    QMap<QString, QLineEdit *> m_inputs;
    QMap<Field, QLineEdit *> m_resources;
};

} // namespace jobsmith
