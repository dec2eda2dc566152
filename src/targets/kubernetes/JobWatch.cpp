#include "targets/kubernetes/JobWatch.h"

#include "core/Steps.h"
#include "net/Address.h"
#include "targets/kubernetes/Ending.h"
#include "targets/kubernetes/JobState.h"
#include "targets/kubernetes/KubeAccount.h"

namespace jobsmith::kubernetes {
namespace {

using namespace std::chrono_literals;

constexpr auto lifeUnasked = 2min;
/// Events come in bursts, and each evaluation may write to the history.
constexpr auto pauseForEvents = 30ms;
constexpr auto evidenceLifetime = 4s;
constexpr auto pauseBetweenAborts = 2s;
/// Each followed log takes a connection. Other logs are copied when they are asked for.
constexpr qsizetype mostFollowedLogs = 48;

} // namespace

JobWatch::JobWatch(Services services, Run run, bool keepsLogs, QObject *parent)
    : QObject(parent)
    , m_services(std::move(services))
    , m_id(JobId::parse(run.remoteId))
    , m_run(std::move(run))
    , m_keepsLogs(keepsLogs)
    , m_jobs(new ObjectWatch(
          m_services.account,
          withParameter(m_id.collection(), "fieldSelector"_L1, "metadata.name="_L1 + m_id.name),
          this))
    , m_pods(new ObjectWatch(m_services.account, m_id.podsPath(), this))
{
    m_evaluation.setSingleShot(true);
    connect(&m_evaluation, &QTimer::timeout, this, &JobWatch::evaluate);
    for (const ObjectWatch *watch : {m_jobs, m_pods}) {
        connect(watch, &ObjectWatch::changed, this, [this] {
            if (!m_evaluation.isActive() || m_evaluation.remainingTimeAsDuration() > pauseForEvents)
                m_evaluation.start(pauseForEvents);
        });
    }
    connect(&m_life, &QTimer::timeout, this, [this] {
        if (m_borrowers == 0)
            deleteLater();
    });
    keepAlive();
}

void JobWatch::keepAlive()
{
    m_life.start(lifeUnasked);
}

/// Until the callback that this returns is called or dropped, the watch stays.
Callback<> JobWatch::borrow(const Callback<> &done)
{
    ++m_borrowers;
    const std::shared_ptr<void> loan(nullptr, [self = QPointer(this)](void *) {
        if (self)
            --self->m_borrowers;
    });
    return [loan, done](const Result<> &outcome) { done(outcome); };
}

QJsonObject JobWatch::job() const
{
    const QJsonObject namesake = m_jobs->objects().value(m_id.name);
    return JobId::of(*m_id.kind, namesake) == m_id ? namesake : QJsonObject();
}

void JobWatch::expectStop()
{
    m_conditionCountAtStop = conditionCountOf(job());
    m_abortPause.setRemainingTime(pauseBetweenAborts);
}

void JobWatch::repeatAbort(Run &run)
{
    const bool isAwaited = m_conditionCountAtStop ? awaitsAbort(job(), *m_conditionCountAtStop)
                                                  : awaitsAbort(job()) && !m_run.isForeign;
    if (!isAwaited)
        return;
    run.state = RunState::Stopping;
    if (m_abortPause.hasExpired()) {
        m_abortPause.setRemainingTime(pauseBetweenAborts);
        sendAbort({m_services.account, Initiative::Background, this}, m_id, job(),
                  [](const Result<QJsonObject> &) {});
    }
    if (!m_evaluation.isActive())
        m_evaluation.start(pauseBetweenAborts / 2);
}

void JobWatch::renew()
{
    m_hasPublished = false;
    m_jobs->renew();
}

void JobWatch::whenCurrent(QObject *context, const Callback<> &asked)
{
    const Callback<> done = borrow(asked);
    inSequence({std::bind_front(&ObjectWatch::whenCurrent, m_jobs, context),
                std::bind_front(&ObjectWatch::whenCurrent, m_pods, context)},
               onSuccess(done, [=, this] {
                   if (m_hasPublished)
                       return done({});
                   m_waiters.add(context, done);
                   m_evaluation.start(0);
               }));
}

void JobWatch::evaluate()
{
    for (ObjectWatch *watch : {m_jobs, m_pods}) {
        // Waiters get the error if the watch does not come back.
        if (!watch->isCurrent() && !m_waiters.isEmpty())
            watch->whenCurrent(this, [this](const Result<> &current) {
                if (!current)
                    m_waiters.tell(current);
            });
        if (!watch->isCurrent())
            return;
    }
    Run run = observe();
    for (const LogRef &log :
         m_keepsLogs ? availableLogs().mid(0, mostFollowedLogs) : QList<LogRef>())
        withCopier(log, this, [](const Result<LogCopier *> &) {});
    if (run.isFinished())
        return conclude(run);

    m_ending = Ending::NotYet;
    repeatAbort(run);
    explainWait(run);
    if (m_hasPublished || !m_isAsking)
        publish(run);
}

Run JobWatch::observe()
{
    const QJsonObject object = job();
    m_attempt = summaryOf(*m_id.kind, object).retries;
    m_taskPods =
        currentPods(*m_id.kind, object,
                    taskPodsOf(*m_id.kind, object, m_pods->objects().values(),
                               m_attempt == m_run.retries ? m_run.tasks : QList<TaskStatus>()));
    if (object.isEmpty())
        return whenGone();
    m_hasSeenJob = true;
    return runOf(*m_id.kind, object, m_taskPods, m_run);
}

Run JobWatch::whenGone() const
{
    Run run = m_run;
    run.isSummary = false;
    if (run.isFinished())
        return run;
    run.finished = QDateTime::currentDateTimeUtc();
    run.state = m_hasSeenJob ? RunState::Stopped : RunState::Unknown;
    run.message = m_hasSeenJob
                      ? tr("It has been deleted from the cluster.")
                      : tr("The cluster does not have this job. It may have been deleted.");
    for (TaskStatus &task : run.tasks)
        task.state = task.state < RunState::Succeeded ? run.state : task.state;
    return run;
}

void JobWatch::explainWait(Run &run)
{
    if (!run.message.isEmpty() || run.state == RunState::Stopping)
        return;
    run.message = whyPodsWait(m_taskPods);
    if (!run.message.isEmpty() || run.state != RunState::Waiting)
        return;
    if (m_evidenceLife.hasExpired() && !m_isAsking)
        gatherEvidence();
    run.message = whyJobWaits(*m_id.kind, job(), m_taskPods, m_evidence);
    if (!m_evaluation.isActive())
        m_evaluation.start(evidenceLifetime + 1s);
}

/// A failed request is ignored: the waiting reason is then less specific.
void JobWatch::gatherEvidence()
{
    const Api api{m_services.account, Initiative::Background, this};
    const auto heard = std::make_shared<WaitEvidence>();
    const auto stuck = std::ranges::find(m_taskPods, RunState::Waiting,
                                         [](const TaskPod &task) { return task.status.state; });
    const QJsonObject subject = stuck == m_taskPods.end() ? job() : stuck->pod;
    QList<Step> steps{[=, this](const Callback<> &next) {
        api.list(m_id.eventsPath(nameOf(subject)), [=](const Result<ObjectList> &events) {
            heard->events = events.value_or(ObjectList()).items;
            heard->events.removeIf([&](const QJsonObject &event) {
                return event["involvedObject"_L1]["uid"_L1] != uidOf(subject);
            });
            next({});
        });
    }};
    if (m_id.kind->takesVolcanoQueue && m_taskPods.isEmpty()) {
        steps.append([=](const Callback<> &next) {
            api.get(queuesPath() + u'/'
                        + net::escaped(subject["spec"_L1]["queue"_L1].toString(u"default"_s)),
                    [=](const Result<QJsonObject> &queue) {
                        if (queue || queue.error().code == notFoundCode)
                            heard->queueExists = queue.has_value();
                        next({});
                    });
        });
    }
    m_isAsking = true;
    inSequence(steps, [this, heard](const Result<> &) {
        m_evidence = *heard;
        m_evidenceLife.setRemainingTime(evidenceLifetime);
        m_isAsking = false;
        m_evaluation.start(0);
    });
}

void JobWatch::conclude(const Run &run)
{
    if (m_ending == Ending::Over)
        return publish(run);
    // The job's end may have overtaken that of its pods.
    if (m_ending == Ending::NotYet) {
        m_ending = Ending::ListingPods;
        m_pods->renew();
        return m_evaluation.start(0);
    }
    if (std::exchange(m_ending, Ending::Draining) == Ending::Draining)
        return;

    const auto left = std::make_shared<qsizetype>(1);
    const auto countDown = [this, left](const Result<> &) {
        if (--*left == 0 && m_ending == Ending::Draining) {
            m_ending = Ending::Over;
            m_evaluation.start(0);
        }
    };
    for (const LogRef &log :
         m_keepsLogs ? availableLogs().mid(0, mostFollowedLogs) : QList<LogRef>()) {
        ++*left;
        withCopier(log, this, onSuccess(Callback<>(countDown), [=, this](LogCopier *copier) {
                       copier->whenComplete(this, countDown);
                   }));
    }
    for (LogCopier *copier : std::as_const(m_copiers)) {
        ++*left;
        copier->whenComplete(this, countDown);
    }
    countDown({});
}

void JobWatch::publish(const Run &run)
{
    const Result<Run> stored = m_services.publish(run);
    m_run = stored.value_or(m_run);
    m_hasPublished = stored.has_value();
    m_waiters.tell(stored.map([](const Run &) {}));
}

/// The kubelet keeps the log of a container's last start, and of the one before.
QList<LogRef> JobWatch::availableLogs() const
{
    QList<LogRef> logs;
    for (const TaskPod &task : m_taskPods) {
        for (int back = std::min(task.restarts, 1); back >= 0 && task.hasStarted(); --back)
            logs.append({task.status.role, task.status.index, LogStream::Both, m_attempt,
                         task.status.retries - back});
    }
    return logs;
}

/// Yields null if the cluster has no such log.
void JobWatch::withCopier(const LogRef &log, QObject *context, const Callback<LogCopier *> &done)
{
    const auto task = std::ranges::find_if(m_taskPods, [&](const TaskPod &candidate) {
        const int back = candidate.status.retries - log.taskAttempt;
        return candidate.status.role == log.role && candidate.status.index == log.index && back >= 0
               && back <= std::min(candidate.restarts, 1);
    });
    if (task == m_taskPods.end() || log.jobAttempt != m_attempt || !task->hasStarted())
        return done(nullptr);
    const LogCopier::Source source{m_id.podPath(nameOf(task->pod)), uidOf(task->pod),
                                   task->restarts - (task->status.retries - log.taskAttempt)};
    // A pod that outlives the restart of another may find itself in a new attempt, with a new file.
    const QByteArray key = QByteArray::number(m_attempt) + ' ' + source.key();
    if (LogCopier *copier = m_copiers.value(key))
        return done(copier);

    m_services.placeLog(
        m_run, log, source, context, onSuccess(done, [=, this](LogCopier::Source placed) {
            placed.follows =
                std::ranges::count(m_copiers, false, &LogCopier::isComplete) < 2 * mostFollowedLogs;
            LogCopier *&copier = m_copiers[key];
            copier = copier ? copier : new LogCopier(m_services.account, placed, this);
            done(copier);
        }));
}

void JobWatch::fetchLog(const LogRef &log, QObject *context, const Callback<> &asked)
{
    const Callback<> done = borrow(asked);
    whenCurrent(context, onSuccess(done, [=, this] {
                    withCopier(log, context, onSuccess(done, [=](LogCopier *copier) {
                                   copier ? copier->whenCaughtUp(context, done) : done({});
                               }));
                }));
}

void JobWatch::saveLogs(QObject *context, const Callback<> &asked)
{
    const Callback<> done = borrow(asked);
    whenCurrent(context, onSuccess(done, [=, this] {
                    QList<Step> steps;
                    for (const LogRef &log : availableLogs()) {
                        // A node that is down must not keep a job from being stopped. Its copy
                        // tells of the gap.
                        steps.append([=, this](const Callback<> &next) {
                            const auto unlessDiskFails = [next](const Result<> &saved) {
                                next(saved || saved.error().code == "log"_L1 ? saved : Result<>());
                            };
                            fetchLog(log, context, [=, this](const Result<> &saved) {
                                saved ? next({}) : fetchLog(log, context, unlessDiskFails);
                            });
                        });
                    }
                    inSequence(steps, done);
                }));
}

} // namespace jobsmith::kubernetes
