#pragma once

#include "core/Waiters.h"
#include "runs/RunStore.h"
#include "targets/local/LocalPlan.h"

#include <QDeadlineTimer>

namespace jobsmith::local {

/// This computer. Each run belongs to a supervisor process, which outlives the submitter.
class LocalTarget final : public Target
{
    Q_OBJECT

public:
    LocalTarget(RunStore &runs, Vault &vault, Folders folders, QString cliProgram);

    QString id() const override { return targetId; }
    QString displayName() const override { return tr("This computer"); }
    QList<TargetOption> options() const override;
    QString helloWorldTemplate() const override;
    QString user() override;
    net::Backoff pace() const override;

    InputReach inputReach() const override { return InputReach::HttpAndFiles; }
    void refreshCapacity(QObject *context, const Callback<> &done) override;
    QLatin1StringView iconName() const override { return "computer"_L1; }
    void findSubmitted(const SweepTicket &ticket, QObject *context,
                       const Callback<std::optional<QString>> &done) override;
    void submit(const Plan &plan, Operation &operation, const Callback<QString> &done) override;
    void refresh(const Run &run, QObject *context, const Callback<> &done) override;
    void stop(const Run &run, QObject *context, const Callback<> &done) override;

    void listOutputs(const Run &run, QObject *context,
                     const Callback<QList<Output>> &done) override;
    void fetchOutput(const Run &run, const Output &output, QObject *context,
                     const Callback<QString> &done) override;

private:
    void forecastValidJob(const Submission &submission, QObject *context,
                          const std::function<void(const Forecast &)> &done) override;
    void checkEngine(QObject *context, const Callback<> &done);
    void planValidJob(const Submission &submission, QObject *context,
                      const Callback<Plan> &done) override;

    RunStore &m_runs;
    Folders m_folders;
    QString m_cliProgram;
    Result<> m_engine; ///< Whether one answered when last asked.
    QDeadlineTimer m_engineLife;
    Waiters m_engineWaiters;
};

} // namespace jobsmith::local
