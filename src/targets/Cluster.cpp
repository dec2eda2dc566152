#include "targets/Cluster.h"

#include "core/Background.h"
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

} // namespace

bool isTransient(const Error &error)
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
    return file.givesSecrets() || !file.keptSecrets().isEmpty();
}

QString jobTextKey(const QString &runId)
{
    return "job "_L1 + runId;
}

Cluster::Cluster(TargetProfile profile, const ClusterServices &services)
    : Target(services.vault, services.folders)
    , m_profile(std::move(profile))
    , m_services(services)
    , m_bucketHttp({.authorities = m_profile.authorities})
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

QByteArray Cluster::adaptedTemplate(const QByteArray &text) const
{
    const Submission submission{JobFile::read(text)};
    const Result<Conversion> made =
        convert({.file = submission.file, .hasAllCodeInSight = true}, formatFor(submission));
    return made && made->file.jobs().size() == 1 ? made->file.text() : text;
}

void Cluster::forecastValidJob(const Submission &submission, QObject *context,
                               const std::function<void(const Forecast &)> &done)
{
    const auto tryConversion = [submission, format = &formatFor(submission),
                                name = displayName()](const IsCancelled &) {
        Forecast forecast;
        const Result<Conversion> made =
            convertWhole({submission.file, submission.jobIndex}, *format);
        if (made)
            forecast.addLosses(submission.file, name, made->notes.losses);
        else
            forecast.addRefusal(submission.file, submission.jobIndex, name, made.error());
        return forecast;
    };
    inBackground(context, tryConversion, [=, this](const Forecast &converted) {
        if (!submission.project.hasOutputs())
            return done(converted);
        explainLostOutputs(
            submission, context, [=, this, forecast = converted](const QString &why) mutable {
                if (!why.isEmpty())
                    forecast.addLosses(submission.file, displayName(),
                                       {{why, FieldRef{.field = Field::OutputFolders,
                                                       .job = submission.jobIndex}}});
                done(forecast);
            });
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

/// The stored texts that a run may have been submitted from, each with its id. There can be several
/// if senders were killed before the cluster told them their jobs' ids.
QList<std::pair<QString, QByteArray>> Cluster::possibleTextsOf(const Run &run)
{
    if (const Result<RunSource> own = runs().source(run.id))
        return {{run.id, own->text}};
    QList<std::pair<QString, QByteArray>> texts;
    for (const PendingSend &send : runs().pendingOn(id()).value_or(QList<PendingSend>())) {
        if (send.remoteId.isEmpty() && !run.isForeign)
            texts.append({send.id, send.source.text});
    }
    for (const Sweep &sweep : SweepStore(runs()).inDoubt().value_or(QList<Sweep>())) {
        if (sweep.target == run.target && run.name.contains(sweep.mark()))
            texts.append({sweep.id, sweep.source.text});
    }
    return texts;
}

void Cluster::findSecrets(const Run &run, const QString &textId, const QByteArray &storedText,
                          QObject *context, const Callback<QByteArrayList> &done)
{
    m_services.vault.read(jobTextKey(textId), context, [=, this](const Vault::Entry &text) {
        if (const JobFile file = JobFile::read(text.value.toUtf8());
            !text.value.isEmpty() && file.isReadable())
            return done(file.secretSpellings());
        // A value that was written out in a command need not be among the cluster's.
        if (std::ranges::any_of(findBlanks(JobFile::read(storedText)).blanks, &Blank::isCopy))
            return done(fail(Error()));
        fetchSecrets(run, context, done);
    });
}

void Cluster::protectLog(const Run &run, const LogRef &log, QObject *context,
                         const Callback<QByteArrayList> &done)
{
    if (m_secrets.contains(run.id))
        return done(m_secrets.value(run.id));
    // Where logs stream, a task that is started anew may add to a copy that was complete.
    if (!traits().streamsLogs && LogMirror(runs().logPath(run, log)).mark().isComplete)
        return done(QByteArrayList());

    const auto all = std::make_shared<QByteArrayList>();
    QList<Step> steps;
    for (const auto &[textId, text] : possibleTextsOf(run)) {
        if (!hadSecrets(text))
            continue;
        steps.append([=, this](const Callback<> &next) {
            findSecrets(run, textId, text, context, [=](const Result<QByteArrayList> &found) {
                next(found.map([&](const QByteArrayList &some) { *all += some; }));
            });
        });
    }
    if (steps.isEmpty())
        return done(QByteArrayList());
    inSequence(steps, [=, this](const Result<> &known) {
        if (known)
            done(*m_secrets.insert(run.id, *all));
        else
            done(runs().keepOffDisk(run, log).map([] { return QByteArrayList(); }));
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

void Cluster::fetchUsage(const Run & /*run*/, QObject * /*context*/, const Callback<Usage> &done)
{
    done(fail("unsupported"_L1, tr("%1 does not tell what a job has used.").arg(id())));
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
    QStringList listedIds;
    for (const Run &run : listed) {
        listedIds.append(run.id);
        if (run.state == RunState::Failed && run.isSummary)
            wanted.append(run);
    }
    for (const Run &run : runs().unfinishedOn(id(), listedIds).value_or(QList<Run>())) {
        if (run.server == server() && query.matches(run))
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
    settleInterruptedSends(context, [=, this] { readRuns(query, context, onSuccess(done, take)); });
}

} // namespace jobsmith
