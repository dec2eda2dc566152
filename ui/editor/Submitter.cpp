#include "ui/editor/Submitter.h"

#include "targets/Reuse.h"
#include "templates/Templates.h"

namespace jobsmith {

template <typename T>
void Submitter::prepare(const std::function<void(QObject *, const Callback<T> &)> &start,
                        const std::function<void(const T &)> &use)
{
    if (isBusy())
        return;
    m_planning = new QObject(this);
    emit busyChanged();
    start(m_planning, [this, use](const Result<T> &made) {
        std::exchange(m_planning, nullptr)->deleteLater();
        emit busyChanged();
        if (made)
            use(*made);
        else
            emit failed(made.error());
    });
}

void Submitter::submitHelloWorld(Target &target)
{
    const JobFile original = JobFile::read(*templates::text(target.helloWorldTemplate()));
    prepare<JobFile>(
        [&](QObject *context, const Callback<JobFile> &done) {
            adaptTemplate(target, original, context, done);
        },
        [this, &target](const JobFile &adapted) { submit(target, Submission{adapted}); });
}

void Submitter::preview(Target &target, const Submission &submission)
{
    plan(target, submission, [this](const Plan &made) { emit planned(made); });
}

void Submitter::submit(Target &target, const Submission &submission)
{
    plan(target, submission, [this, &target](const Plan &made) {
        if (made.needsReview())
            emit planned(made);
        else
            submit(target, made);
    });
}

void Submitter::submit(Target &target, const Plan &plan)
{
    if (isBusy())
        return;
    m_sending = new QObject(this);
    connect(&target, &Target::progressed, m_sending,
            [this](const QObject *context, const QString &text) {
                if (context != m_sending)
                    return;
                m_progress = text;
                emit busyChanged();
            });
    emit busyChanged();
    target.submit(plan, m_sending, [this](const Result<QString> &runId) {
        std::exchange(m_sending, nullptr)->deleteLater();
        m_progress.clear();
        emit busyChanged();
        if (runId)
            emit submitted(*runId);
        else
            emit failed(runId.error());
    });
}

QString Submitter::activity() const
{
    if (m_planning)
        return tr("Checking the target…");
    return m_progress.isEmpty() ? tr("Submitting…") : m_progress;
}

void Submitter::cancel()
{
    delete std::exchange(m_planning, nullptr);
    if (!std::exchange(m_progress, {}).isEmpty())
        delete std::exchange(m_sending, nullptr);
    emit busyChanged();
}

void Submitter::plan(Target &target, const Submission &submission,
                     const std::function<void(const Plan &)> &use)
{
    prepare<Plan>([&](QObject *context,
                      const Callback<Plan> &done) { target.plan(submission, context, done); },
                  use);
}

} // namespace jobsmith
