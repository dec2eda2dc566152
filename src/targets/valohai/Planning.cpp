#include "targets/valohai/Planning.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Redaction.h"
#include "targets/Masking.h"
#include "targets/valohai/Commits.h"
#include "targets/valohai/StartRequest.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace jobsmith::valohai {
namespace {

constexpr auto requestChoice = "request"_L1;
constexpr auto folderChoice = "folder"_L1;
constexpr auto filesChoice = "files"_L1;
constexpr auto fileNameChoice = "file name"_L1;

/// What both ways of starting share.
struct Planner
{
    QString target;
    QJsonObject project;
    Submission submission;
    Submission native; ///< The same, or its conversion.
    QStringList notes;

    QJsonObject step() const { return stepIn(configOf(native.file), native.job().name); }
    Plan planOf(const QString &commit, const QJsonObject &committed, const QString &source) const;
    Plan fromCommit(const Commit &commit) const;
    Plan fromUpload(CodeFolder code, const QString &why) const;
};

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
    return plan;
}

Plan Planner::fromCommit(const Commit &commit) const
{
    Plan plan = planOf(commit.identifier, commit.step,
                       Tr::tr("the commit %1").arg(commit.identifier.left(10)));
    plan.notes << commit.note;
    return plan;
}

Plan Planner::fromUpload(CodeFolder code, const QString &why) const
{
    Plan plan = planOf({}, step(), Tr::tr("an upload"));
    const QString fileName =
        native.path.isEmpty() ? u"valohai.yaml"_s : QFileInfo(native.path).fileName();
    if (!code.files.contains(fileName)) {
        code.files << fileName;
        code.bytes += native.file.text().size();
    }
    if (!why.isEmpty())
        plan.notes << why;
    plan.uploads = code.files;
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
    return start;
}

void planStart(const Api &api, const QJsonObject &project, const Submission &submission,
               const Conversion &step, const QStringList &privateFolders,
               const Callback<Plan> &done)
{
    const bool isConverted = step.file.text() != submission.file.text();
    if (isConverted && step.file.jobs().size() > 1)
        return done(refuseConversion(Tr::tr("The job has several roles, and a step is one task. "
                                            "Convert it, and submit its steps one by one.")));
    const Planner planner{api.name(), project, submission,
                          isConverted ? Submission{step.file} : submission, step.notes};
    const auto planUpload = [=](const QString &why) {
        CodeFolder::read(
            planner.native.folder(), privateFolders, api.context,
            onSuccess(done, [=](const CodeFolder &code) { done(planner.fromUpload(code, why)); }));
    };
    const QString wanted = submission.options[codeOption];
    if (isConverted || wanted == "upload"_L1)
        return planUpload({});
    findCommit(api, project, submission, onSuccess(done, [=](const Commit &commit) {
                   if (isWithinReach(planner.step(), commit.step))
                       return done(planner.fromCommit(commit));
                   const QString why = commit.identifier.isEmpty()
                                           ? commit.note
                                           : Tr::tr("The step is not as the commit %1 has it.")
                                                 .arg(commit.identifier.left(10));
                   wanted.isEmpty()
                       ? planUpload(why)
                       : done(
                             fail("no-commit"_L1,
                                  Tr::tr("%1 Commit and push it, or upload the folder.").arg(why)));
               }));
}

} // namespace jobsmith::valohai
