#pragma once

#include "targets/Target.h"
#include "ui/controls/FormDialog.h"

namespace jobsmith {

class Prompts;

/// Asks for what a job leaves open and one run needs. The answers do not change the file.
class QuestionsDialog : public FormDialog
{
    Q_OBJECT

public:
    struct Questions
    {
        QList<JobInput> inputs = {};
        bool takesFiles = false;
        bool asksForResources = false;
    };

    /// Calls `then` at once if there is nothing to ask, and not at all if the user cancels.
    static void ask(const Submission &submission, const Questions &questions, Prompts &prompts,
                    QWidget *parent, const std::function<void(const Submission &)> &then);
    /// Whether a step does not say how large it is, which only Valohai can do without.
    static bool lacksResources(const Job &job);

private:
    QuestionsDialog(Submission submission, const Questions &questions, Prompts &prompts,
                    QWidget *parent);

    void confirm() override;

    Submission m_submission;
    QMap<QString, QLineEdit *> m_inputs;
    QMap<Field, QLineEdit *> m_resources;
};

} // namespace jobsmith
