#include "targets/OutputDownload.h"

#include "core/Steps.h"
#include "core/Tr.h"

#include <QFile>

#include <filesystem>
#include <fstream>

namespace jobsmith {
namespace {

// Qt's classes cannot name a file whose name is not UTF-8.
namespace fs = std::filesystem;

bool haveSameContent(const fs::path &one, const fs::path &other)
{
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    std::array<QByteArray, 2> blocks{QByteArray(1 << 16, '\0'), QByteArray(1 << 16, '\0')};
    while (first && second && blocks[0] == blocks[1]) {
        first.read(blocks[0].data(), blocks[0].size());
        second.read(blocks[1].data(), blocks[1].size());
    }
    return first.eof() && second.eof() && first.gcount() == second.gcount()
           && blocks[0] == blocks[1];
}

Result<> place(const Output &output, const QString &stored, const QString &folder)
{
    const fs::path source = QFile::encodeName(stored).toStdString();
    const fs::path path =
        fs::path(QFile::encodeName(folder).toStdString()) / output.pathBytes().toStdString();
    const QString shown = folder + u'/' + output.name;
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) {
        if (output.link.isEmpty()
                ? fs::is_regular_file(path, error) && haveSameContent(source, path)
                : fs::read_symlink(path, error) == output.link.toStdString())
            return {};
        return fail(
            "exists"_L1,
            Tr::tr("%1 is there already with other content, and is not overwritten.").arg(shown));
    }

    fs::create_directories(fs::absolute(path, error).parent_path(), error);
    if (!error && !output.link.isEmpty()) {
        fs::create_symlink(output.link.toStdString(), path, error);
    } else if (!error) {
        // An interruption must not leave half a file under the real name.
        const fs::path partial = path.parent_path() / (".partial-" + Run::newId().toStdString());
        if (fs::copy_file(source, partial, error))
            fs::rename(partial, path, error);
        std::error_code ignored;
        fs::remove(partial, ignored);
    }
    if (error)
        return fail("write"_L1,
                    Tr::tr("Cannot write %1: %2.").arg(shown, qt_error_string(error.value())));
    return {};
}

Result<> summaryOfProblems(const QList<Error> &problems)
{
    if (problems.isEmpty())
        return {};
    Error first = problems.first();
    if (problems.size() > 1)
        first.message += u' ' + Tr::tr("%1 outputs were not copied in all.").arg(problems.size());
    return fail(first);
}

} // namespace

void downloadOutputs(Target &target, const Run &run, const QList<Output> &outputs,
                     const QString &folder, QObject *context, const Callback<> &done)
{
    const auto problems = std::make_shared<QList<Error>>();
    QList<Step> steps;
    for (const Output &output : outputs) {
        steps.append([=, &target](const Callback<> &next) {
            target.fetchOutput(run, output, context, onSuccess(next, [=](const QString &stored) {
                                   if (const Result<> placed = place(output, stored, folder);
                                       !placed)
                                       problems->append(placed.error());
                                   next({});
                               }));
        });
    }
    inSequence(steps, onSuccess(done, [=] { done(summaryOfProblems(*problems)); }));
}

} // namespace jobsmith
