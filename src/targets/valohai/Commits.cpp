#include "targets/valohai/Commits.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/valohai/ValohaiFormat.h"
#include "net/Address.h"
#include "targets/CodeFolder.h"
#include "targets/valohai/StartRequest.h"

#include <QDir>
#include <QFileInfo>

namespace jobsmith::valohai {
namespace {

using Commits = QList<QJsonObject>;

void listCommits(const Api &api, const QString &project, const Callback<Commits> &done)
{
    api.list(u"commits/?project=%1&adhoc=false&limit=9000"_s.arg(project), done);
}

void findLatest(const Api &api, const QString &project, const Submission &submission,
                const Callback<Commit> &done)
{
    const QString step = submission.job().name;
    const bool hasFolder = !submission.folder().isEmpty();
    listCommits(api, project, onSuccess(done, [=](const Commits &all) {
                    if (all.isEmpty())
                        return done(Commit{.note = Tr::tr("The project has no commit.")});
                    const QJsonObject latest =
                        std::ranges::max(all, {}, [](const QJsonObject &commit) {
                            return commit["commit_time"_L1].toString();
                        });
                    const QString identifier = latest["identifier"_L1].toString();
                    const QUrl address = api.account.addressOf(
                        latest["url"_L1].toString("commits/"_L1 + net::escaped(identifier) + u'/'));
                    api.get(address.path(QUrl::FullyEncoded) + "?include=config"_L1,
                            onSuccess(done, [=](const QJsonObject &detail) {
                                done(Commit{identifier, stepIn(detail["config"_L1].toArray(), step),
                                            Tr::tr("The file is not in git, so the code is that of "
                                                   "the project's latest commit."),
                                            hasFolder});
                            }));
                }));
}

void lookOnServer(const Api &api, const QString &project, const QString &identifier,
                  const Callback<bool> &done)
{
    listCommits(api, project, onSuccess(done, [=](const Commits &all) {
                    done(std::ranges::any_of(all, [&](const QJsonObject &known) {
                        return known["identifier"_L1] == identifier;
                    }));
                }));
}

/// `jobFile` does not count, since the request carries its changes. Nor do hidden files at the top,
/// which an upload would not have either.
void noteChanges(Commit &commit, QStringList changed, const QString &jobFile)
{
    constexpr qsizetype mostNamed = 5;
    changed.removeIf([&](const QString &name) { return name == jobFile || name.startsWith(u'.'); });
    commit.differsFromFolder = !changed.isEmpty();
    if (commit.differsFromFolder)
        commit.note =
            Tr::tr("The commit %1 lacks your changes to %2.")
                .arg(commit.identifier.left(10),
                     changed.mid(0, mostNamed).join(u", ")
                         + (changed.size() > mostNamed ? Tr::tr(" and more") : QString()));
}

void describeHead(const Api &api, const QJsonObject &project, const Submission &submission,
                  const QString &head, const Callback<Commit> &done)
{
    const QString repository = repositoryOf(submission.folder());
    const auto commit = std::make_shared<Commit>(Commit{head});
    const auto readStep = [=](const Callback<> &next) {
        // The server reads the file that the project names, whichever is open here.
        askGit(repository, {u"cat-file"_s, u"blob"_s, "HEAD:"_L1 + yamlPathOf(project)},
               api.context, [=](const std::optional<QByteArray> &text) {
                   commit->step =
                       stepIn(configOf(JobFile::read(text.value_or(QByteArray()), &format())),
                              submission.job().name);
                   next({});
               });
    };
    const auto readChanges = [=](const Callback<> &next) {
        findUncommitted(
            repository, api.context, onSuccess(next, [=](const QStringList &changed) {
                noteChanges(*commit, changed,
                            QDir(repository)
                                .relativeFilePath(QFileInfo(submission.path).canonicalFilePath()));
                next({});
            }));
    };
    const auto readRemotes = [=](const Callback<> &next) {
        askGit(repository, {u"branch"_s, u"--remotes"_s, u"--contains"_s, head}, api.context,
               [=](const std::optional<QByteArray> &branches) {
                   commit->isPushed = !branches.value_or(QByteArray()).isEmpty();
                   next({});
               });
    };
    const auto askServer = [=](const Callback<> &next) {
        lookOnServer(api, net::escaped(project["id"_L1].toString()), head,
                     onSuccess(next, [=](bool isThere) {
                         commit->isOnServer = isThere;
                         next({});
                     }));
    };
    inSequence({readStep, readChanges, readRemotes, askServer},
               onSuccess(done, [=] { done(*commit); }));
}

} // namespace

QString yamlPathOf(const QJsonObject &project)
{
    const QString path = project["yaml_path"_L1].toString();
    return path.isEmpty() ? u"valohai.yaml"_s : QDir::cleanPath(path);
}

void findCommit(const Api &api, const QJsonObject &project, const Submission &submission,
                const Callback<Commit> &done)
{
    const QString id = net::escaped(project["id"_L1].toString());
    const QString repository = repositoryOf(submission.folder());
    if (repository.isEmpty())
        return findLatest(api, id, submission, done);
    askGit(repository, {u"rev-parse"_s, u"--verify"_s, u"HEAD"_s}, api.context,
           [=](const std::optional<QByteArray> &head) {
               if (head)
                   describeHead(api, project, submission, QString::fromLatin1(head->trimmed()),
                                done);
               else
                   findLatest(api, id, submission, done);
           });
}

void fetchCommit(const Api &api, const QString &project, const QString &identifier,
                 const Callback<> &done)
{
    // A project without a repository refuses, and the list then settles it.
    api.post(u"projects/%1/fetch/"_s.arg(project), {}, [=](const Result<QJsonObject> &) {
        lookOnServer(api, project, identifier, onSuccess(done, [=](bool isThere) {
                         done(isThere
                                  ? Result<>()
                                  : fail("no-commit"_L1,
                                         Tr::tr("%1 does not have the commit %2. Push it to the "
                                                "project's repository, or upload the folder.")
                                             .arg(api.name(), identifier.left(10))));
                     }));
    });
}

} // namespace jobsmith::valohai
