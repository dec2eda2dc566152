#include "targets/kubernetes/KubernetesTarget.h"

#include "core/Steps.h"
#include "formats/kubernetes/KubernetesFormat.h"
#include "formats/kubernetes/Names.h"
#include "formats/kubernetes/PodData.h"
#include "formats/kubernetes/kinds/Kubeflow.h"
#include "targets/kubernetes/CapacityReader.h"
#include "targets/kubernetes/Ending.h"
#include "targets/kubernetes/JobGroup.h"
#include "targets/kubernetes/JobRecords.h"
#include "targets/kubernetes/JobState.h"
#include "targets/kubernetes/Kueue.h"
#include "targets/kubernetes/ProfileSettings.h"
#include "targets/kubernetes/Rights.h"
#include "targets/kubernetes/ServedKinds.h"
#include "targets/kubernetes/Surroundings.h"
#include "templates/Templates.h"

namespace jobsmith::kubernetes {
namespace {

using namespace std::chrono_literals;

/// Each such run takes two connections, and one for each of its running tasks.
constexpr qsizetype mostRunsKeepingLogs = 10;

Run summaryIn(const ObjectWatch &list, const WorkloadKind &kind, const QJsonObject &job)
{
    return summaryOf(kind,
                     leadsGroup(job) ? asWhole(job, membersOf(job, list.objects().values())) : job);
}

} // namespace

KubernetesTarget::KubernetesTarget(const TargetProfile &profile, const ClusterServices &services)
    : Cluster(profile, services)
    , m_account(profile, services)
{
    m_listLife.setSingleShot(true);
    connect(&m_listLife, &QTimer::timeout, this,
            [this] { qDeleteAll(std::exchange(m_lists, {})); });
}

KubernetesTarget::~KubernetesTarget()
{
    // The watches use the account, which would be destroyed before them.
    qDeleteAll(m_lists);
    for (const QPointer<JobWatch> &watch : std::as_const(m_watches))
        delete watch;
}

Api KubernetesTarget::api(QObject *context, Initiative initiative)
{
    return {m_account, initiative, context};
}

QString KubernetesTarget::server() const
{
    return profile().address.toString(QUrl::RemoveScheme | QUrl::StripTrailingSlash).mid(2);
}

QList<GpuStock> KubernetesTarget::gpuStock() const
{
    QMap<QString, GpuStock> byType;
    for (const ClusterNode &node : capacity().nodes.value_or(QList<ClusterNode>())) {
        const auto label = std::ranges::find_if(
            gpuTypeLabels(), [&](const QString &key) { return node.labels.contains(key); });
        const QString type = label == gpuTypeLabels().end() ? QString() : node.labels[*label];
        for (const auto &[resource, count] : node.total.asKeyValueRange()) {
            if (!resource.endsWith("/gpu"_L1) || count <= 0)
                continue;
            byType[type].type = type;
            byType[type].total += count;
            byType[type].free += std::max(count - node.used[resource], 0.0);
        }
    }
    // A queue's quota knows no types.
    return byType.values()
           + (capacity().hasQueues || byType.isEmpty() ? Cluster::gpuStock() : QList<GpuStock>());
}

QString KubernetesTarget::newJobTemplate(templates::Size size) const
{
    if (usualKind().takesVolcanoQueue)
        return size == templates::Size::OneTask ? u"volcano-single"_s : u"volcano-pytorch"_s;
    if (size == templates::Size::OneTask)
        return u"kubernetes-single"_s;
    return hasKind(pyTorchJobKind()) ? u"pytorchjob"_s : u"kubernetes-distributed"_s;
}

QString KubernetesTarget::helloWorldTemplate() const
{
    return templates::helloWorldOnKubernetes;
}

/// The answers come from the watches, so asking costs the cluster nothing.
net::Backoff KubernetesTarget::pace() const
{
    return {100ms, 500ms};
}

void KubernetesTarget::prepare(Initiative initiative, QObject *context, const Callback<> &done)
{
    m_account.signIn(initiative, context, onSuccess(done, [=, this] {
                         if (!m_discoveryLife.hasExpired())
                             return done({});
                         discoverKinds(api(context, initiative), done);
                     }));
}

void KubernetesTarget::discoverKinds(const Api &asked, const Callback<> &done)
{
    findServedKinds(asked, onSuccess(done, [=, this](const QList<const WorkloadKind *> &kinds) {
                        m_kinds = kinds;
                        m_discoveryLife.setRemainingTime(10min);
                        done({});
                    }));
}

/// Until the cluster has answered, its last capacity tells.
bool KubernetesTarget::hasKind(const WorkloadKind &kind) const
{
    return m_kinds.isEmpty()
               ? kind.isBuiltIn || Surroundings::of(capacity()).kinds.contains(kind.formatId)
               : m_kinds.contains(&kind);
}

/// What a job of another format becomes.
const WorkloadKind &KubernetesTarget::usualKind() const
{
    // Until the cluster has answered, its last capacity tells whether it has Volcano.
    const bool hadVolcano = m_discoveryLife.hasExpired()
                            && profile().settings[schedulerSetting].isEmpty()
                            && capacity().hasQueues;
    return usesVolcano() || hadVolcano ? volcanoJobKind() : batchJobKind();
}

/// A manifest goes as it is if the cluster has its kind. Only Volcano can be switched off.
const WorkloadKind &KubernetesTarget::kindFor(const Submission &submission) const
{
    const bool knowsKinds = !m_kinds.isEmpty() || !Surroundings::of(capacity()).kinds.isEmpty();
    for (const WorkloadKind *kind : workloadKinds()) {
        if (!kind->takesVolcanoQueue && (hasKind(*kind) || !knowsKinds)
            && format(*kind).isNative({submission.file, submission.jobIndex}))
            return *kind;
    }
    // A JobSet fails as a whole by itself, which several plain Jobs do not.
    const QList<Role> roles = submission.file.jobs().value(submission.jobIndex).roles;
    const auto sizeOf = [](const Role &role) {
        return std::tie(role.image, role.cpu, role.gpu, role.memoryMB, role.shmMB);
    };
    const bool rolesDiffer =
        std::ranges::adjacent_find(roles, std::not_equal_to(), sizeOf) != roles.end();
    return usualKind().isBuiltIn && rolesDiffer && hasKind(jobSetKind()) ? jobSetKind()
                                                                         : usualKind();
}

bool KubernetesTarget::usesVolcano() const
{
    const QString scheduler = profile().settings[schedulerSetting];
    return scheduler.isEmpty() ? m_kinds.contains(&volcanoJobKind()) : scheduler == "volcano"_L1;
}

void KubernetesTarget::readCapacity(QObject *context, const Callback<Capacity> &done)
{
    const auto addSurroundings = [=, this](const Capacity &figures) {
        readSurroundings(api(context), onSuccess(done, [=, this](Surroundings found) {
                             for (const WorkloadKind *kind : std::as_const(m_kinds))
                                 found.kinds << kind->formatId;
                             findMissingRights(api(context), usualKind(),
                                               found.localQueues.has_value(),
                                               [=](const QStringList &missing) {
                                                   Capacity whole = figures;
                                                   whole.details = found.toJson();
                                                   whole.missingRights = missing;
                                                   done(whole);
                                               });
                         }));
    };
    prepare(Initiative::Background, context, onSuccess(done, [=, this] {
                askForCapacity(api(context), usesVolcano(), onSuccess(done, addSurroundings));
            }));
}

void KubernetesTarget::findRefinement(const Format &format, QObject *context,
                                      const std::function<void(const Refinement &)> &done)
{
    const WorkloadKind *kind = workloadKinds().value(formats().indexOf(&format));
    if (!kind || m_refinements.contains(kind))
        return done(m_refinements.value(kind));
    api(context).get("/openapi/v3"_L1 + collectionPath(kind->apiVersion, {}, {}),
                     [=, this](const Result<QJsonObject> &openApi) {
                         if (openApi || isDenial(openApi.error()))
                             m_refinements.insert(
                                 kind, refinementBy(*kind, openApi.value_or(QJsonObject())));
                         done(m_refinements.value(kind));
                     });
}

Fit KubernetesTarget::judge(const JobFile &file, qsizetype jobIndex) const
{
    const Job job = file.jobs().value(jobIndex);
    Fit onNodes = Cluster::judge(file, jobIndex);
    if (job.takesQueue || job.queue.isEmpty() || !capacity().updated.isValid()
        || !capacity().problem.isEmpty())
        return onNodes;

    const std::optional<QJsonObject> queues = Surroundings::of(capacity()).localQueues;
    Fit fit = onNodes;
    if (queues && (job.nameSpace.isEmpty() || job.nameSpace == capacity().defaultNamespace))
        fit = fitInLocalQueue(job, jobIndex, *queues, onNodes);
    else if (onNodes.verdict == Verdict::FitsNow)
        fit = {
            Verdict::Unknown,
            tr("The nodes have room, but no queue \"%1\" of Kueue is to be seen.").arg(job.queue)};
    fit.demand = onNodes.demand;
    return fit;
}

QMap<Field, QList<Choice>> KubernetesTarget::offersFor(const Job &job) const
{
    QMap<Field, QList<Choice>> offers = Surroundings::of(capacity()).offers(capacity());
    if (job.takesQueue)
        offers[Field::Queue] = Cluster::offersFor(job).value(Field::Queue);
    return offers;
}

Run KubernetesTarget::claimed(Run run) const
{
    run.target = id();
    run.server = server();
    run.user = withoutSession(run.user);
    run.isForeign =
        !run.user.isEmpty() && !m_account.user().isEmpty() && run.user != m_account.user();
    return run;
}

bool KubernetesTarget::canFollow(const Run &run) const
{
    return Cluster::canFollow(run) && JobId::parse(run.remoteId).kind;
}

JobWatch &KubernetesTarget::watchOf(const Run &run)
{
    m_watches.removeIf([](const auto &entry) { return entry.value().isNull(); });
    QPointer<JobWatch> &watch = m_watches[run.remoteId];
    if (!watch) {
        const auto placeLog = [this](const Run &of, const LogRef &log,
                                     const LogCopier::Source &source, QObject *context,
                                     const Callback<LogCopier::Source> &done) {
            protectLog(of, log, context, onSuccess(done, [=, this](const QByteArrayList &secrets) {
                           done(LogCopier::Source{source.podPath, source.podUid, source.restart,
                                                  source.container, runs().logPath(of, log),
                                                  secrets});
                       }));
        };
        watch = new JobWatch(
            {m_account, [this](const Run &seen) { return mirror(claimed(seen)); }, placeLog}, run,
            runs().source(run.id).has_value(), this);
    }
    watch->keepAlive();
    return *watch;
}

QList<Run> KubernetesTarget::ownUnfinishedRuns()
{
    QList<Run> own = runs().unfinishedSentTo(id()).value_or(QList<Run>());
    own.removeIf([this](const Run &run) { return !canFollow(run); });
    return own;
}

/// A list would mark them as finished, and nobody would fetch their logs while the pods are there.
void KubernetesTarget::concludeOwnRuns(const WorkloadKind &kind, const ObjectWatch &list,
                                       QObject *context, const std::function<void()> &then)
{
    QList<Step> steps;
    for (const Run &run : ownUnfinishedRuns()) {
        const Run summary =
            summaryIn(list, kind, list.objects().value(JobId::parse(run.remoteId).name));
        if (summary.remoteId == run.remoteId && summary.isFinished()
            && steps.size() < mostRunsKeepingLogs)
            steps.append(
                [=, this](const Callback<> &next) { watchOf(run).whenCurrent(context, next); });
    }
    inSequence(steps, [then](const Result<> &) { then(); });
}

void KubernetesTarget::keepLogs()
{
    QList<Run> own = ownUnfinishedRuns();
    std::ranges::stable_partition(own,
                                  [](const Run &run) { return run.state == RunState::Running; });
    for (const Run &run : own.mid(0, mostRunsKeepingLogs))
        watchOf(run);
}

void KubernetesTarget::refresh(const Run &run, QObject *context, const Callback<> &done)
{
    m_account.signIn(Initiative::Background, context,
                     onSuccess(done, [=, this] { watchOf(run).whenCurrent(context, done); }));
}

ObjectWatch &KubernetesTarget::listOf(const JobId &place)
{
    ObjectWatch *&list = m_lists[place.collection()];
    if (!list) {
        list = new ObjectWatch(m_account, place.collection(), this);
        connect(list, &ObjectWatch::changed, this, &Cluster::runsChanged);
    }
    m_listLife.start(20 * net::networkTimeout());
    return *list;
}

void KubernetesTarget::readRunsOf(const WorkloadKind &kind, QObject *context,
                                  const Callback<QList<Run>> &done)
{
    const JobId place{&kind, m_account.nameSpace()};
    const auto collect = [=, this, &kind] {
        QList<Run> all;
        const QSet<QString> sent = runs().sentTo(id()).value_or(QSet<QString>());
        for (const QJsonObject &job : listOf(place).objects()) {
            if (isMemberOfGroup(job))
                continue;
            // A job's own watch knows more, and tells of its end only when its logs are whole.
            Run summary = claimed(summaryIn(listOf(place), kind, job));
            summary.isForeign = summary.isForeign && !sent.contains(summary.remoteId);
            const JobWatch *watch = m_watches.value(summary.remoteId);
            all.append(watch && watch->isCurrent() ? watch->run() : summary);
        }
        done(all);
    };
    listOf(place).whenCurrent(context, [=, this, &kind](const Result<> &current) {
        if (current)
            return concludeOwnRuns(kind, listOf(place), context, collect);
        // Many users may use only some of the kinds.
        const bool isOtherKind =
            &kind != &usualKind() || std::ranges::any_of(m_kinds, &WorkloadKind::namesPods);
        done(isOtherKind && isDenial(current.error()) ? Result<QList<Run>>()
                                                      : fail(current.error()));
    });
}

void KubernetesTarget::readRuns(const RunQuery &query, QObject *context,
                                const Callback<RunPage> &done)
{
    const auto all = std::make_shared<QList<Run>>();
    const auto collect = [=, this](const WorkloadKind *kind, const Callback<> &next) {
        readRunsOf(*kind, context, [=](const Result<QList<Run>> &read) {
            next(read.map([&](const QList<Run> &some) { *all += some; }));
        });
    };
    prepare(Initiative::Background, context, onSuccess(done, [=, this] {
                QList<Step> steps;
                for (const WorkloadKind *kind : std::as_const(m_kinds))
                    steps.append(std::bind_front(collect, kind));
                inSequence(steps, onSuccess(done, [=] {
                               all->removeIf([&](const Run &run) { return !query.matches(run); });
                               std::ranges::stable_sort(*all, std::greater(), &Run::submitted);
                               done(RunPage{all->mid(0, query.limit), all->size()});
                           }));
            }));
}

void KubernetesTarget::findRun(const QString &name, QObject *context, const Callback<Run> &done)
{
    prepare(Initiative::User, context, onSuccess(done, [=, this] {
                const QString space =
                    name.contains(u'/') ? name.section(u'/', 0, 0) : m_account.nameSpace();
                findRunAmong(m_kinds, space, name.section(u'/', -1), context, done);
            }));
}

void KubernetesTarget::findRunAmong(const QList<const WorkloadKind *> &kinds,
                                    const QString &nameSpace, const QString &name, QObject *context,
                                    const Callback<Run> &done)
{
    api(context).get(JobId{kinds.first(), nameSpace, name}.path(),
                     [=, this](const Result<QJsonObject> &job) {
                         if (job)
                             done(mirror(claimed(summaryOf(*kinds.first(), asWhole(*job, {})))));
                         else if (isDenial(job.error()) && kinds.size() > 1)
                             findRunAmong(kinds.sliced(1), nameSpace, name, context, done);
                         else
                             done(fail(job.error()));
                     });
}

void KubernetesTarget::end(const Run &run, Ender ender, QObject *context, const Callback<> &done)
{
    inSequence({std::bind_front(&KubeAccount::signIn, &m_account, Initiative::User, context),
                [=, this](const Callback<> &next) { watchOf(run).saveLogs(context, next); },
                [=, this](const Callback<> &next) {
                    const QJsonObject job = watchOf(run).job();
                    const bool isOver =
                        job.isEmpty() || (ender == stopJob && watchOf(run).run().isFinished());
                    if (isOver)
                        return next({});
                    ender(api(context, Initiative::User), JobId::parse(run.remoteId), job,
                          onSuccess(next, [=, this] {
                              if (ender == stopJob)
                                  watchOf(run).expectStop();
                              next({});
                          }));
                },
                [=, this](const Callback<> &next) {
                    watchOf(run).renew();
                    watchOf(run).whenCurrent(context, next);
                }},
               done);
}

void KubernetesTarget::stop(const Run &run, QObject *context, const Callback<> &done)
{
    run.isFinished() ? done({}) : end(run, stopJob, context, done);
}

void KubernetesTarget::deleteJob(const Run &run, QObject *context, const Callback<> &done)
{
    end(run, deleteJobAndPods, context, done);
}

void KubernetesTarget::fetchLog(const Run &run, const LogRef &log, QObject *context,
                                const Callback<> &done)
{
    if (log.stream != LogStream::Both)
        return done(fail("unknown-stream"_L1,
                         tr("On Kubernetes, a task's stdout and stderr are one log.")));
    if (run.isFinished() && LogMirror(runs().logPath(run, log)).mark().isComplete)
        return done({});
    watchOf(run).fetchLog(log, context, done);
}

void KubernetesTarget::fetchSecrets(const Run &run, QObject *context,
                                    const Callback<QByteArrayList> &done)
{
    askForSecrets(api(context), JobId::parse(run.remoteId), watchOf(run).job(), done);
}

void KubernetesTarget::fetchHistory(const Run &run, QObject *context,
                                    const Callback<RunHistory> &done)
{
    refresh(run, context, onSuccess(done, [=, this] {
                const JobWatch &watch = watchOf(run);
                askForHistory(api(context), JobId::parse(run.remoteId), watch.run().retries,
                              watch.pods(), done);
            }));
}

void KubernetesTarget::fetchJobText(const Run &run, Initiative initiative, QObject *context,
                                    const Callback<QByteArray> &done)
{
    const JobId wanted = JobId::parse(run.remoteId);
    api(context, initiative).get(wanted.path(), onSuccess(done, [=, this](const QJsonObject &job) {
                                     done(JobId::of(*wanted.kind, job) == wanted
                                              ? manifestOf(*wanted.kind, job)
                                              : fail(notFoundCode,
                                                     tr("%1 no longer has this job.").arg(id())));
                                 }));
}

} // namespace jobsmith::kubernetes
