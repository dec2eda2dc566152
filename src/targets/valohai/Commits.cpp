#include "targets/valohai/Commits.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/valohai/ValohaiFormat.h"
#include "net/Address.h"
#include "targets/CodeFolder.h"
#include "targets/valohai/StartRequest.h"

#include <QFileInfo>

namespace jobsmith::valohai {
namespace {

using Commits = QList<QJsonObject>;

void listCommits(const Api &api, const QString &project, const Callback<Commits> &done)
{
    api.list(u"commits/?project=%1&adhoc=false&limit=9000"_s.arg(project), done);
}

void findLatest(const Api &api, const QString &project, const QString &step,
                const Callback<Commit> &done)
{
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
                                                   "the project's latest commit.")});
                            }));
                }));
}

void requireOnServer(const Api &api, const QString &project, const Commit &commit, bool mayFetch,
                     const Callback<Commit> &done)
{
    listCommits(
        api, project, onSuccess(done, [=](const Commits &all) {
            if (std::ranges::any_of(all, [&](const QJsonObject &known) {
                    return known["identifier"_L1] == commit.identifier;
                }))
                return done(commit);
            if (!mayFetch)
                return done(Commit{
                    .note =
                        Tr::tr("%1 does not have the commit %2, which may not have been pushed.")
                            .arg(api.name(), commit.identifier.left(10))});
            // A project without a repository refuses, and the list then settles it.
            api.post(u"projects/%1/fetch/"_s.arg(project), {}, [=](const Result<QJsonObject> &) {
                requireOnServer(api, project, commit, false, done);
            });
        }));
}

} // namespace

void findCommit(const Api &api, const QJsonObject &project, const Submission &submission,
                const Callback<Commit> &done)
{
    const QString id = net::escaped(project["id"_L1].toString());
    const QString step = submission.job().name;
    const QString folder = submission.folder();
    if (folder.isEmpty())
        return findLatest(api, id, step, done);
    askGit(
        folder, {u"rev-parse"_s, u"--verify"_s, u"HEAD"_s}, api.context,
        [=](const std::optional<QByteArray> &head) {
            if (!head)
                return findLatest(api, id, step, done);
            // The server reads the file that the project names, whichever is open here.
            askGit(
                folder,
                {u"cat-file"_s, u"blob"_s,
                 "HEAD:"_L1 + project["yaml_path"_L1].toString(u"valohai.yaml"_s)},
                api.context, [=](const std::optional<QByteArray> &text) {
                    const Commit commit{
                        QString::fromLatin1(head->trimmed()),
                        stepIn(configOf(JobFile::read(text.value_or(QByteArray()), &format())),
                               step),
                        Tr::tr("Changes to other files that are not in that commit are not run.")};
                    const bool isOfUse =
                        isWithinReach(stepIn(configOf(submission.file), step), commit.step);
                    isOfUse ? requireOnServer(api, id, commit, true, done) : done(commit);
                });
        });
}

} // namespace jobsmith::valohai
