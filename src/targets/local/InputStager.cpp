#include "targets/local/InputStager.h"

#include "code/CodeFolder.h"
#include "code/Repository.h"
#include "core/Background.h"
#include "core/ByteSize.h"
#include "core/Steps.h"
#include "core/Time.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace jobsmith::local {

QString codeSourceOf(const Submission &submission)
{
    static const QRegularExpression paths(uR"((?<![\w./-])(?:\./)?(\w[\w./-]*))"_s);
    const QDir folder(submission.folder());
    QString repository = repositoryOf(submission.folder());
    if (repository.isEmpty())
        return submission.folder();
    for (const QRegularExpressionMatch &word :
         paths.globalMatch(submission.job().roles.first().script)) {
        const QString asModule = word.captured(1).replace(u'.', u'/') + ".py"_L1;
        for (const QString &path : {word.captured(1), asModule}) {
            if (path.contains(u'/') && QDir(repository).exists(path) && !folder.exists(path))
                return repository;
        }
    }
    return submission.folder();
}

QString codeFolderOf(const RunRequest &request, const QString &runFolder)
{
    const QString own = Setup::fromOptions(request.submission.options).workFolder;
    return own.isEmpty() ? runFolder + "/work"_L1 : own;
}

QString inputFileOf(const RunRequest &request, const QString &address)
{
    return isFetchable(address) ? InputCache(request.folders.data).pathOf(address) : address;
}

InputStager::InputStager(RunRequest request, QString runFolder, QObject *parent)
    : QObject(parent)
    , m_request(std::move(request))
    , m_runFolder(std::move(runFolder))
    , m_inputs(m_request.folders.data)
{
}

void InputStager::start(const Callback<> &done)
{
    const Submission &submission = m_request.submission;
    QList<Step> steps;
    if (submission.job().code == CodeSource::FileFolder
        && Setup::fromOptions(submission.options).workFolder.isEmpty())
        steps.append(std::bind_front(&InputStager::copyCode, this));
    const Launch launch = foreseenLaunch(submission, 0).value_or(Launch());
    for (const auto &[path, address] : launch.downloads.asKeyValueRange())
        steps.append(std::bind_front(&InputStager::fetch, this, path.section(u'/', -2), address,
                                     launch.ignoresCache));
    inSequence(steps, done);
}

/// A step may write into its repository, which on Valohai is thrown away afterwards.
void InputStager::copyCode(const Callback<> &done)
{
    const auto copy = [source = codeSourceOf(m_request.submission),
                       target = codeFolderOf(m_request, m_runFolder),
                       own = QStringList{m_request.folders.data, m_request.folders.settings}](
                          const IsCancelled &) {
        return makePrivateFolder(target)
            .and_then([&] { return CodeFolder::read(source, own); })
            .and_then([&](const CodeFolder &code) { return code.copyTo(target); });
    };
    inBackground(this, copy, done);
}

void InputStager::fetch(const QString &name, const QString &address, bool ignoresCache,
                        const Callback<> &done)
{
    if (!isFetchable(address))
        return done({});
    emit progressed(tr("Fetching %1…").arg(name));
    net::Request request;
    request.onProgress = [this, name, pause = std::make_shared<QDeadlineTimer>(500)](qint64 bytes,
                                                                                     qint64 total) {
        if (!pause->hasExpired())
            return;
        pause->setRemainingTime(1000);
        emit progressed(
            total > 0 ? tr("Fetching %1: %2 of %3.").arg(name, sizeText(bytes), sizeText(total))
                      : tr("Fetching %1: %2.").arg(name, sizeText(bytes)));
    };
    m_inputs.update(
        address, request, ignoresCache, this,
        [=, this](const Result<InputCache::Staleness> &stale) {
            if (!stale)
                return done(fail(
                    stale.error().code,
                    tr("The input %1 cannot be fetched. %2").arg(name, stale.error().message)));
            if (*stale)
                emit warned(tr("The server of the input %1 does not answer, so the copy from %2 "
                               "(%3 old) is used.")
                                .arg(name, timeText(**stale), ageText(**stale)));
            done({});
        });
}

} // namespace jobsmith::local
