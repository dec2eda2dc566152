#include "targets/local/Provisions.h"

#include "core/ByteSize.h"
#include "core/Program.h"
#include "core/Steps.h"
#include "core/Time.h"
#include "targets/CodeFolder.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFile>
#include <QRegularExpression>

namespace jobsmith::local {

QString codeSourceOf(const Submission &submission)
{
    static const QRegularExpression paths(uR"((?<![\w./-])(?:\./)?(\w[\w./-]*))"_s);
    const QDir folder(submission.folder());
    const QString repository = repositoryOf(submission.folder());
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

QString codeFolderOf(const Order &order, const QString &runFolder)
{
    const QString own = Setup::fromOptions(order.submission.options).workFolder;
    return own.isEmpty() ? runFolder + "/work"_L1 : own;
}

QString inputFileOf(const Order &order, const QString &address)
{
    return isFetchable(address) ? InputCache(order.folders.data).pathOf(address) : address;
}

Provisions::Provisions(Order order, QString runFolder, QObject *parent)
    : QObject(parent)
    , m_order(std::move(order))
    , m_runFolder(std::move(runFolder))
    , m_inputs(m_order.folders.data)
{
}

void Provisions::start(const Callback<> &done)
{
    const Submission &submission = m_order.submission;
    QList<Step> steps;
    if (submission.job().runsItsFolder
        && Setup::fromOptions(submission.options).workFolder.isEmpty())
        steps.append(std::bind_front(&Provisions::copyCode, this));
    const Launch launch = foreseenLaunch(submission, 0).value_or(Launch());
    for (const auto &[path, address] : launch.downloads.asKeyValueRange())
        steps.append(std::bind_front(&Provisions::fetch, this, path.section(u'/', -2), address,
                                     launch.ignoresCache));
    inSequence(steps, done);
}

/// A step may write into its repository, which on Valohai is thrown away afterwards.
void Provisions::copyCode(const Callback<> &done)
{
    const QString copy = codeFolderOf(m_order, m_runFolder);
    CodeFolder::read(
        codeSourceOf(m_order.submission), {m_order.folders.data, m_order.folders.settings}, this,
        onSuccess(done, [=, this](const CodeFolder &code) {
            if (const Result<> made = makePrivateFolder(copy); !made || code.files.isEmpty())
                return done(made);
            const QStringList arguments{u"-C"_s,
                                        code.path,
                                        u"xargs"_s,
                                        u"-0"_s,
                                        u"cp"_s,
                                        u"--parents"_s,
                                        u"--no-dereference"_s,
                                        u"--preserve=mode"_s,
                                        u"--reflink=auto"_s,
                                        u"-t"_s,
                                        copy,
                                        u"--"_s};
            Program{u"env"_s, arguments, code.files.join(QChar::Null).toUtf8(),
                    std::chrono::minutes(30)}
                .run(this, [=](const Program::Outcome &outcome) {
                    done(outcome.exitCode == 0
                             ? Result<>()
                             : fail("copy"_L1,
                                    tr("%1 cannot be copied: %2")
                                        .arg(code.path, QString::fromUtf8(outcome.errors.left(300))
                                                            .simplified())));
                });
        }));
}

void Provisions::fetch(const QString &name, const QString &address, bool ignoresCache,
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
