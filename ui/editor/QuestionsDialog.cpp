#include "ui/editor/QuestionsDialog.h"

#include "targets/Overrides.h"
#include "ui/controls/Icons.h"
#include "ui/controls/Label.h"
#include "ui/shell/Prompts.h"

#include <QAction>
#include <QLineEdit>

namespace jobsmith {

void QuestionsDialog::ask(const Submission &submission, const Questions &questions,
                          Prompts &prompts, QWidget *parent,
                          const std::function<void(const Submission &)> &then)
{
    if (questions.inputs.isEmpty() && !questions.asksForResources)
        return then(submission);
    auto *dialog = new QuestionsDialog(submission, questions, prompts, parent);
    connect(dialog, &QDialog::accepted, parent, [dialog, then] { then(dialog->m_submission); });
    dialog->open();
}

bool QuestionsDialog::lacksResources(const Job &job)
{
    return job.runsItsFolder && (!job.roles.first().cpu || !job.roles.first().memoryMB);
}

QuestionsDialog::QuestionsDialog(Submission submission, const Questions &questions,
                                 Prompts &prompts, QWidget *parent)
    : FormDialog(tr("%1 needs a few answers").arg(submission.job().name.left(40)), tr("Continue"),
                 parent)
    , m_submission(std::move(submission))
{
    setNote(addNote(tr("Reason")), tr("They are for this time only. Your file stays as it is."));
    for (const JobInput &input : questions.inputs) {
        QLineEdit *line = *m_inputs.insert(input.name, addLine(input.name));
        line->setPlaceholderText(questions.takesFiles ? tr("An http address, or a file")
                                                      : tr("An address"));
        line->setToolTip(asToolTip(input.description));
        if (!questions.takesFiles)
            continue;
        QAction *choose = line->addAction(icon("folder"_L1), QLineEdit::TrailingPosition);
        choose->setText(tr("Choose a file"));
        connect(choose, &QAction::triggered, line, [line, &prompts, name = input.name] {
            prompts.chooseAnyFile(line, name, [line](const QString &path) { line->setText(path); });
        });
    }
    if (questions.asksForResources) {
        const Role &role = m_submission.job().roles.first();
        m_resources = {
            {Field::Gpu, addLine(tr("GPUs"), QString::number(role.gpu.value_or(0)))},
            {Field::Cpu, addLine(tr("CPUs"), amountText(role.cpu.value_or(standInCpus)))},
            {Field::MemoryMB,
             addLine(tr("Memory (MB)"), QString::number(role.memoryMB.value_or(standInMemoryMB)))}};
    }
    findChild<QLineEdit *>()->setFocus();
}

void QuestionsDialog::confirm()
{
    Result<Submission> answered = m_submission;
    for (const QString &name : m_inputs.keys()) {
        const QString source = m_inputs[name]->text().trimmed();
        if (source.isEmpty())
            return m_inputs[name]->setFocus();
        answered = answered.and_then(
            [&](const Submission &last) { return withInput(last, name, {source}); });
    }
    SetFields sizes;
    for (const Field field : m_resources.keys())
        sizes.edits.append(
            {{.field = field, .job = m_submission.jobIndex}, m_resources[field]->text()});
    const Result<JobFile> sized =
        answered.and_then([&](const Submission &last) { return last.file.edited(sizes); });
    if (!sized)
        return report(Tone::Error, sized.error().message);
    m_submission = *answered;
    m_submission.file = *sized;
    accept();
}

} // namespace jobsmith
