#include "ui/sweeps/SweepPane.h"

#include "sweeps/SweepSender.h"
#include "ui/controls/Banner.h"
#include "ui/controls/Label.h"
#include "ui/metrics/ComparePane.h"
#include "ui/shell/Prompts.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace jobsmith {

SweepPane::SweepPane(Workspace &workspace, Sweeps &sweeps, Prompts &prompts)
    : m_workspace(workspace)
    , m_title(Label::heading({}, Label::Level::Pane))
    , m_facts(Label::paragraph())
    , m_bar(new QProgressBar)
    , m_resume(new QPushButton(tr("Resume")))
    , m_resubmit(new QPushButton(tr("Resubmit failed")))
    , m_stop(new QPushButton(tr("Stop all")))
    , m_message(new Banner(tr("Sweep message")))
    , m_comparison(new ComparePane(workspace, prompts))
{
    m_title->setMinimumWidth(1);
    m_facts->setAccessibleName(tr("Sweep state"));
    m_bar->setAccessibleName(tr("Sweep progress"));
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(8 * fontMetrics().height(), spacing);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, spacing / 2, 0, 0);
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    auto *words = new QVBoxLayout;
    header->addLayout(words, 1);
    words->setSpacing(0);
    words->addWidget(m_title);
    words->addWidget(m_facts);
    for (QWidget *widget : QList<QWidget *>{m_bar, m_resume, m_resubmit, m_stop})
        header->addWidget(widget);
    layout->addWidget(m_message);
    layout->addWidget(m_comparison, 1);

    connect(m_resume, &QPushButton::clicked, this,
            [this, &sweeps] { sweeps.resume(m_sweep.id, reporter()); });
    connect(m_resubmit, &QPushButton::clicked, this, [this, &sweeps, &prompts] {
        const auto resubmit = [&sweeps, id = m_sweep.id, done = reporter()] {
            sweeps.resubmitFailed(id, done);
        };
        if (m_unsent == 0)
            return resubmit();
        prompts.confirm(
            this, tr("This also sends the runs that have not been sent: %1 more.").arg(m_unsent),
            tr("Send them all"), resubmit);
    });
    connect(m_stop, &QPushButton::clicked, this, [this, &sweeps, &prompts] {
        prompts.confirm(this, tr("Stop all runs of the sweep of \"%1\"?").arg(m_sweep.name),
                        tr("Stop all"),
                        [&sweeps, id = m_sweep.id, done = reporter()] { sweeps.stop(id, done); });
    });
    connect(&sweeps, &Sweeps::sent, this,
            [this](const QString &sweepId) { setProblem(sweepId, {}); });
    connect(&sweeps, &Sweeps::hindered, this, &SweepPane::setProblem);
    connect(&sweeps, &Sweeps::finished, this,
            [this](const QString &sweepId, const std::optional<Error> &problem) {
                setProblem(sweepId, problem.value_or(Error()).message);
            });
    connect(m_comparison, &ComparePane::runChosen, this, &SweepPane::runChosen);
}

Callback<> SweepPane::reporter()
{
    return [self = QPointer(this), id = m_sweep.id](const Result<> &outcome) {
        if (self)
            self->setProblem(id, outcome ? QString() : outcome.error().message);
    };
}

void SweepPane::setProblem(const QString &sweepId, const QString &message)
{
    m_problems[sweepId] = message;
    emit outdated(sweepId);
}

void SweepPane::showSweep(const SweepProgress &progress)
{
    m_sweep = progress.sweep;
    m_unsent = progress.unsent();
    const bool isBeingSent = SweepSender::isBusy(m_workspace.runs(), m_sweep.id);
    m_title->setText(tr("Sweep of %1").arg(m_sweep.name));
    m_facts->setText(progress.describe());
    m_bar->setMaximum(int(progress.members.size()));
    m_bar->setValue(int(progress.ended()));
    m_resume->setVisible(progress.unsent() > 0 && !isBeingSent);
    m_resubmit->setEnabled(progress.failed() > 0 && !isBeingSent);
    m_stop->setEnabled(!progress.asRun().isFinished());

    QString problem = m_problems.value(m_sweep.id);
    for (const SweepProgress::Member &member : progress.members) {
        if (problem.isEmpty() && member.trial.state == Trial::State::Refused)
            problem = tr("With %1: %2")
                          .arg(m_sweep.describe(member.trial.position), member.trial.problem);
    }
    if (std::exchange(m_said, problem) != problem) {
        if (problem.isEmpty())
            m_message->hide();
        else
            m_message->say(Tone::Warning, problem);
    }
    m_comparison->showRuns(progress.runs());
}

} // namespace jobsmith
