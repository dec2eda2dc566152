#include "targets/local/Provisions.h"

#include "core/Program.h"
#include "core/Steps.h"
#include "net/Download.h"
#include "runs/DiskUse.h"
#include "targets/CodeFolder.h"

#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QFile>

namespace jobsmith::local {

QString outputFolderOf(const QString &runFolder)
{
    return runFolder + "/outputs"_L1;
}

QString codeFolderOf(const Order &order, const QString &runFolder)
{
    const QString own = Setup::fromOptions(order.submission.options).workFolder;
    return own.isEmpty() ? runFolder + "/work"_L1 : own;
}

QString inputFileOf(const Order &order, const QString &address)
{
    if (!isFetchable(address))
        return address;
    return inputCacheOf(order.folders.data) + u'/'
           + QString::fromLatin1(
               QCryptographicHash::hash(address.toUtf8(), QCryptographicHash::Sha256).toHex());
}

Provisions::Provisions(Order order, QString runFolder, QObject *parent)
    : QObject(parent)
    , m_order(std::move(order))
    , m_runFolder(std::move(runFolder))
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
        m_order.submission.folder(), {m_order.folders.data, m_order.folders.settings}, this,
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
    const QString path = inputFileOf(m_order, address);
    if (!isFetchable(address) || (QFile::exists(path) && !ignoresCache))
        return done({});
    emit progressed(tr("Fetching %1…").arg(name));
    net::Request request{QUrl(address)};
    request.onProgress = [this, name, pause = std::make_shared<QDeadlineTimer>(500)](qint64 bytes,
                                                                                     qint64 total) {
        if (!pause->hasExpired())
            return;
        pause->setRemainingTime(1000);
        emit progressed(
            total > 0
                ? tr("Fetching %1: %2 of %3.").arg(name, net::sizeText(bytes), net::sizeText(total))
                : tr("Fetching %1: %2.").arg(name, net::sizeText(bytes)));
    };
    net::download(m_http, request, path, this, [=](const Result<> &fetched) {
        // Without isolation, a task gets this very file.
        QFile::setPermissions(path, QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther);
        done(fetched ? fetched
                     : fail(fetched.error().code, tr("The input %1 cannot be fetched. %2")
                                                      .arg(name, fetched.error().message)));
    });
}

} // namespace jobsmith::local
