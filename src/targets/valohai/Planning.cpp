#include "targets/valohai/Planning.h"

#include "code/Repository.h"
#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Redaction.h"
#include "targets/Masking.h"
#include "targets/valohai/Commits.h"
#include "targets/valohai/StartRequest.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace jobsmith::valohai {
namespace {

constexpr auto requestChoice = "request"_L1;
constexpr auto fetchChoice = "fetch"_L1;
constexpr auto folderChoice = "folder"_L1;
constexpr auto filesChoice = "files"_L1;
constexpr auto fileNameChoice = "file name"_L1;

/// What both ways of starting share.
struct Planner
{
    QString target;
    QJsonObject project;
    Submission submission;
    Submission native; ///< The submission as a step.
    QStringList notes;

    QJsonObject step() const { return stepIn(configOf(native.file), native.job().name); }
    QString codeRoot() const;
    std::optional<QString> obstacleTo(const Commit &commit, bool isDemanded) const;
    Plan planOf(const QString &commit, const QJsonObject &committed, const QString &source) const;
    Plan fromCommit(const Commit &commit) const;
    Plan fromUpload(CodeFolder code, const QString &why) const;
};

/// The project's own file runs from the top of its repository, as it does from a commit.
QString Planner::codeRoot() const
{
    const QString repository = repositoryOf(native.folder());
    const bool isProjectsFile =
        !repository.isEmpty()
        && QFileInfo(repository + u'/' + yamlPathOf(project)) == QFileInfo(native.path);
    return isProjectsFile ? repository : native.folder();
}

/// Why the step cannot run from `commit`. A user who demands it accepts its code as it is.
std::optional<QString> Planner::obstacleTo(const Commit &commit, bool isDemanded) const
{
    const QString name = commit.identifier.left(10);
    if (name.isEmpty())
        return commit.note;
    if (!isWithinReach(step(), commit.step))
        return Tr::tr("The step is not as the commit %1 has it.").arg(name);
    if (isDemanded)
        return std::nullopt;
    if (commit.differsFromFolder)
        return commit.note;
    if (!commit.isOnServer && !commit.isPushed)
        return Tr::tr("The commit %1 has not been pushed.").arg(name);
    return std::nullopt;
}

Plan Planner::planOf(const QString &commit, const QJsonObject &committed,
                     const QString &source) const
{
    QJsonObject request = startRequest(native.file, native.job(), committed);
    request.insert("project"_L1, project["id"_L1]);
    if (submission.ticket)
        request.insert("title"_L1, submission.ticket->title);
    request.insert("commit"_L1, commit.isEmpty() ? QJsonValue() : commit);
    const QByteArray shown =
        withSecretsMasked(QJsonDocument(request).toJson(), native.file.secretSpellings());

    Plan plan{submission,
              Tr::tr("Starts \"%1\" in the project %2 on %3, from %4.")
                  .arg(native.job().name, project["name"_L1].toString(), target, source),
              notes,
              QString::fromUtf8(shown),
              native.withoutValues.isEmpty() ? native.file.text() : native.withoutValues,
              native.file.text() != submission.file.text()};
    plan.submission.options = {
        {requestChoice, QString::fromUtf8(QJsonDocument(request).toJson(QJsonDocument::Compact))}};
    if (const QStringList unset = unsetParameters(step()); !unset.isEmpty())
        plan.question =
            Tr::tr(
                "These parameters are not optional, and have no value: %1. Start it without them?")
                .arg(unset.join(u", "));
    plan.agreeLabel = Tr::tr("Submit anyway");
    return plan;
}

Plan Planner::fromCommit(const Commit &commit) const
{
    Plan plan = planOf(commit.identifier, commit.step,
                       Tr::tr("the commit %1").arg(commit.identifier.left(10)));
    if (!commit.note.isEmpty())
        plan.notes << commit.note;
    if (!commit.isOnServer) {
        plan.notes << Tr::tr("%1 lacks the commit, and is first asked to fetch the repository.")
                          .arg(target);
        plan.submission.options.insert(fetchChoice, {});
    }
    return plan;
}

Plan Planner::fromUpload(CodeFolder code, const QString &why) const
{
    Plan plan = planOf({}, step(), Tr::tr("an upload"));
    const QFileInfo file(native.path);
    const QString fileName =
        native.path.isEmpty()
            ? u"valohai.yaml"_s
            : QDir(code.path).relativeFilePath(file.dir().canonicalPath() + u'/' + file.fileName());
    if (!code.files.contains(fileName)) {
        code.files << fileName;
        code.bytes += native.file.text().size();
    }
    if (!why.isEmpty())
        plan.notes << why;
    plan.uploads = code.files;
    plan.agreeLabel = Tr::tr("Upload and submit");
    plan.details.prepend(Tr::tr("# Uploaded first:") + "\n# "_L1 + code.files.join(u"\n# ")
                         + "\n\n"_L1);
    plan.question =
        QString(Tr::tr("Upload %1 to %2?")
                    .arg(code.path.isEmpty() ? code.describe()
                                             : Tr::tr("%1 (%2)").arg(code.path, code.describe()),
                         target)
                + u' ' + plan.question)
            .trimmed();
    code.files.removeAll(fileName);
    plan.submission.options.insert({{folderChoice, code.path},
                                    {filesChoice, code.files.join(QChar::Null)},
                                    {fileNameChoice, fileName}});
    return plan;
}

} // namespace

Start Start::of(const Plan &plan)
{
    const OptionValues &choices = plan.submission.options;
    Start start{QJsonDocument::fromJson(choices[requestChoice].toUtf8()).object()};
    if (choices.contains(fileNameChoice))
        start.package = {
            {choices[folderChoice], choices[filesChoice].split(QChar::Null, Qt::SkipEmptyParts)},
            choices[fileNameChoice],
            plan.payload};
    start.needsFetch = choices.contains(fetchChoice);
    return start;
}

void planStart(const Api &api, const QJsonObject &project, const Submission &submission,
               const Conversion &step, const QStringList &privateFolders,
               const Callback<Plan> &done)
{
    const bool isConverted = step.file.text() != submission.file.text();
    const Planner planner{api.name(), project, submission,
                          isConverted ? Submission{step.file} : submission, step.notes.texts};
    const auto planUpload = [=](const QString &why) {
        inBackground(
            api.context,
            [root = planner.codeRoot(), privateFolders](const IsCancelled &) {
                return CodeFolder::read(root, privateFolders);
            },
            onSuccess(done, [=](const CodeFolder &code) { done(planner.fromUpload(code, why)); }));
    };
    const QString wanted = submission.options[codeOption];
    if (isConverted || wanted == "upload"_L1)
        return planUpload({});
    findCommit(api, project, submission, onSuccess(done, [=](const Commit &commit) {
                   const std::optional<QString> why = planner.obstacleTo(commit, !wanted.isEmpty());
                   if (!why)
                       done(planner.fromCommit(commit));
                   else if (wanted.isEmpty())
                       planUpload(*why);
                   else
                       done(fail("no-commit"_L1,
                                 Tr::tr("%1 Commit and push it, or upload the folder.").arg(*why)));
               }));
}

} // namespace jobsmith::valohai
