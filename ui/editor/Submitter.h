#pragma once

#include "targets/Target.h"

namespace jobsmith {

/// Plans and submits one job at a time, so that a second click cannot make a second run.
class Submitter : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    bool isBusy() const { return m_planning || m_sending; }
    bool isSending() const { return m_sending != nullptr; }
    /// Only planning and uploading can be cancelled: a job that has been sent may have arrived.
    bool canCancel() const { return m_planning || !m_progress.isEmpty(); }
    /// What it is busy with.
    QString activity() const;

    void preview(Target &target, const Submission &submission);
    void submit(Target &target, const Submission &submission);
    void submit(Target &target, const Plan &plan);
    void submitHelloWorld(Target &target);
    void cancel();

signals:
    void busyChanged();
    void planned(const jobsmith::Plan &plan);
    void submitted(const QString &runId);
    void failed(const jobsmith::Error &error);

private:
    /// Calls `start` with the context of a step that can be cancelled.
    template <typename T>
    void prepare(const std::function<void(QObject *, const Callback<T> &)> &start,
                 const std::function<void(const T &)> &use);
    void plan(Target &target, const Submission &submission,
              const std::function<void(const Plan &)> &use);

    QObject *m_planning = nullptr; ///< The context of the plan that is being made.
    QObject *m_sending = nullptr;
    QString m_progress;
};

} // namespace jobsmith
