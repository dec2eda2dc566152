#include "targets/Cluster.h"

#include "core/Steps.h"
#include "core/Time.h"

#include "formats/Redaction.h"
#include "formats/Runtime.h"
#include "logs/LogMirror.h"

#include "runs/SweepStore.h"
#include <QFileInfo>
#include <QSet>

using namespace std::chrono_literals;

namespace jobsmith {
namespace {

constexpr qsizetype mostDetailsForOneList = 10;
constexpr int cacheVersion = 1;
constexpr auto capacitySuffix = ".json"_L1;
constexpr auto contactSuffix = ".contact"_L1;

QString lastUpdated(const QDateTime &time)
{
    if (!time.isValid())
        return {};
    return u' ' + Cluster::tr("Last updated %1.").arg(timeText(time));
}

/// Also for the run of a sweep whose sender was killed before it could store that.
QByteArray storedTextOf(RunStore &runs, const Run &run)
{
    if (QByteArray own = runs.source(run.id).value_or(RunSource()).text; !own.isEmpty())
        return own;
    for (const Sweep &sweep : SweepStore(runs).inDoubt().value_or(QList<Sweep>())) {
        if (sweep.target == run.target && run.name.contains(sweep.mark()))
            return sweep.source.text;
    }
    return {};
}

} // namespace

bool isPassing(const Error &error)
{
    return QList{"unreachable"_L1, "no-answer"_L1,       "server"_L1,
                 "bad-reply"_L1,   "reply-too-large"_L1, rateLimitedCode}
        .contains(error.code);
}

bool hadSecrets(const QByteArray &stored)
{
    if (!contains(viewOf(stored), secretMask) && !stored.contains(keychainPrefix.data()))
        return false;
    const JobFile file = JobFile::read(stored);
    return !file.secrets().isEmpty() || !file.keptSecrets().isEmpty();
}

QString jobTextKey(const QString &runId)
{
    return "job "_L1 + runId;
}

Cluster::Cluster(TargetProfile profile, const ClusterServices &services)
    : Target(services.vault)
    , m_profile(std::move(profile))
    , m_services(services)
{
    Capacity cached = Capacity::fromJson(
        JsonFile(cachePath(capacitySuffix), cacheVersion).read().value_or(QJsonObject()));
    cached.problem = tr("Asking %1…").arg(m_profile.name);
    setCapacity(cached);
}

net::Backoff Cluster::pace() const
{
    return {500ms, 3s};
}

QString Cluster::cachePath(QLatin1StringView suffix) const
{
    return m_services.folders.data + "/clusters/"_L1
           + QString::fromLatin1(QUrl::toPercentEncoding(m_profile.key)) + suffix;
}

void Cluster::forgetCache()
{
    QFile::remove(cachePath(capacitySuffix));
    QFile::remove(cachePath(contactSuffix));
}

void Cluster::noteContact()
{
    // Emptying a file sets its time, and costs no wait for the disk.
    QFile file(cachePath(contactSuffix));
    if (makePrivateFolder(QFileInfo(file).path()))
        file.open(QIODevice::WriteOnly);
}

QString Cluster::withLastUpdate(const Error &error) const
{
    return error.message + lastUpdated(QFileInfo(cachePath(contactSuffix)).lastModified());
}

void Cluster::refreshCapacity(QObject *context, const Callback<> &done)
{
    readCapacity(context, [this, done](const Result<Capacity> &read) {
        Capacity now = read.value_or(capacity());
        if (read)
            std::ignore = JsonFile(cachePath(capacitySuffix), cacheVersion).replace(now.toJson());
        else
            now.problem = read.error().message + lastUpdated(now.updated);
        setCapacity(now);
        done(read.map([](const Capacity &) {}));
    });
}

Result<Run> Cluster::mirror(const Run &seen, const std::optional<RunSource> &source)
{
    noteContact();
    return runs().mirror({seen}, source).map([](const QList<Run> &stored) {
        return stored.first();
    });
}

Result<Run> Cluster::mirrorAsLost(Run run)
{
    run.isSummary = false;
    if (!run.isFinished()) {
        run.state = RunState::Unknown;
        run.finished = QDateTime::currentDateTimeUtc();
        run.message = tr("%1 does not know this job.").arg(id());
    }
    return mirror(run);
}

void Cluster::record(const Plan &plan, const Run &sent, QObject *context,
                     const Callback<QString> &done)
{
    const JobFile &file = plan.submission.file;
    RunSource source = plan.submission.source();
    source.origin.options.clear(); // They are settled for this one submission by now.
    const Result<Run> run = mirror(sent, source);
    if (!run)
        return done(
            fail(run.error().code, tr("The job has been sent to %1, so do not submit it again. %2")
                                       .arg(id(), run.error().message)));
    if (file.secrets().isEmpty())
        return done(run->id);
    m_services.vault.write(jobTextKey(run->id), QString::fromUtf8(file.text()), context,
                           [done, runId = run->id](Vault::Place) { done(runId); });
}

void Cluster::protectLog(const Run &run, const LogRef &log, QObject *context,
                         const Callback<QByteArrayList> &done)
{
    if (m_secrets.contains(run.id))
        return done(m_secrets.value(run.id));
    const QByteArray source = storedTextOf(runs(), run);
    // Where logs stream, a task that is started anew may add to a copy that was complete.
    if (!hadSecrets(source)
        || (!traits().streamsLogs && LogMirror(runs().logPath(run, log)).mark().isComplete))
        return done(QByteArrayList());
    m_services.vault.read(jobTextKey(run.id), context, [=, this](const Vault::Entry &text) {
        const JobFile file = JobFile::read(text.value.toUtf8());
        const auto use = [=, this](const Result<QByteArrayList> &secrets) {
            if (!secrets)
                return done(runs().keepOffDisk(run, log).map([] { return QByteArrayList(); }));
            done(*m_secrets.insert(run.id, *secrets));
        };
        if (!text.value.isEmpty() && file.isReadable())
            return use(file.format().runtime().secretSpellings(file.tree()));
        // A value that was also written out in a command need not be among the cluster's.
        if (std::ranges::any_of(findBlanks(JobFile::read(source)).blanks, &Blank::isCopy))
            return use(fail(Error()));
        fetchSecrets(run, context, use);
    });
}

void Cluster::fetchSecrets(const Run & /*run*/, QObject * /*context*/,
                           const Callback<QByteArrayList> &done)
{
    done(fail("unsupported"_L1, tr("%1 does not give secrets back.").arg(id())));
}

void Cluster::deleteJob(const Run & /*run*/, QObject * /*context*/, const Callback<> &done)
{
    done(fail("unsupported"_L1, tr("Jobs on %1 cannot be deleted, only stopped.").arg(id())));
}

void Cluster::fetchStorages(QObject * /*context*/, const Callback<QList<Storage>> &done)
{
    done(QList<Storage>());
}

void Cluster::fetchTemplates(QObject * /*context*/, const Callback<QList<Template>> &done)
{
    done(QList<Template>());
}

/// A list has no exit codes, and says nothing of a job that has moved on or slipped off its end.
QList<Run> Cluster::needingDetail(const RunQuery &query, const QList<Run> &listed)
{
    QList<Run> wanted;
    QSet<QString> listedIds;
    for (const Run &run : listed) {
        listedIds.insert(run.id);
        if (run.state == RunState::Failed && run.isSummary)
            wanted.append(run);
    }
    for (const Run &run : runs().unfinishedOn(id()).value_or(QList<Run>())) {
        if (run.server == server() && query.matches(run) && !listedIds.contains(run.id))
            wanted.append(run);
    }
    std::ranges::stable_sort(wanted, {},
                             [this](const Run &run) { return m_lastTurn.value(run.id); });
    wanted = wanted.mid(0, mostDetailsForOneList);
    for (const Run &run : std::as_const(wanted))
        m_lastTurn.insert(run.id, ++m_turn);
    return wanted;
}

void Cluster::listRuns(const RunQuery &query, QObject *context, const Callback<qint64> &done)
{
    const auto take = [=, this](const RunPage &page) {
        noteContact();
        if (m_owner != account().user() && runs().setOwner(id(), server(), account().user()))
            m_owner = account().user();
        const Result<QList<Run>> listed = runs().mirror(page.runs);
        if (!listed)
            return done(fail(listed.error()));
        QList<Step> details;
        for (const Run &run : needingDetail(query, *listed))
            details.append([=, this](const Callback<> &next) { refresh(run, context, next); });
        // The list is good even if a detail is not to be had.
        inSequence(details, [done, total = page.total](const Result<> &) { done(total); });
    };
    readRuns(query, context, onSuccess(done, take));
}

} // namespace jobsmith
