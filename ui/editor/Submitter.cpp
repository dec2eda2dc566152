#include "ui/editor/Submitter.h"

namespace jobsmith {

void Submitter::preview(Target &target, const Submission &submission)
{
    plan(target, submission, [this](const Plan &made) { emit planned(made); });
}

void Submitter::submit(Target &target, const Submission &submission)
{
    plan(target, submission, [this, &target](const Plan &made) { submit(target, made); });
}

void Submitter::submit(Target &target, const Plan &plan)
{
    if (isBusy())
        return;
    m_isSending = true;
    emit busyChanged();
    target.submit(plan, this, [this](const Result<QString> &runId) {
        m_isSending = false;
        emit busyChanged();
        if (runId)
            emit submitted(*runId);
        else
            emit failed(runId.error());
    });
}

void Submitter::cancel()
{
    delete std::exchange(m_planning, nullptr);
    emit busyChanged();
}

void Submitter::plan(Target &target, const Submission &submission,
                     const std::function<void(const Plan &)> &use)
{
    if (isBusy())
        return;
    m_planning = new QObject(this);
    emit busyChanged();
    target.plan(submission, m_planning, [this, use](const Result<Plan> &made) {
        std::exchange(m_planning, nullptr)->deleteLater();
        emit busyChanged();
        if (made)
            use(*made);
        else
            emit failed(made.error());
    });
}

} // namespace jobsmith
