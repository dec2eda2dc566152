#include "targets/Overrides.h"

#include "core/Spelling.h"
#include "core/Tr.h"
#include "formats/FieldPath.h"

#include <QFileInfo>

namespace jobsmith {
namespace {

Result<> requireKey(const JobFile &file, const FieldRef &field, const QString &what)
{
    const QStringList keys = file.fieldKeys({.field = field.field, .job = field.job});
    if (keys.contains(field.key))
        return {};
    const QString all =
        keys.isEmpty() ? Tr::tr("It has none.") : Tr::tr("It has: %1.").arg(keys.join(u", "));
    return fail("unknown-field"_L1, Tr::tr("The job has no %1 \"%2\". %3")
                                        .arg(what, field.key, didYouMean(field.key, keys, all)));
}

} // namespace

Result<Submission> withField(Submission submission, const SetField &edit)
{
    const QString prefix = edit.field.key.isEmpty() ? QString() : edit.field.key + ": "_L1;
    const Result<JobFile> edited = submission.file.edited(edit);
    if (!edited)
        return fail(edited.error().code, prefix + edited.error().message);
    for (const Diagnostic &problem : edited->diagnostics()) {
        if (problem.field == edit.field && problem.code == unsuitableValueCode)
            return fail(problem.code, prefix + problem.message);
    }
    if (submission.withoutValues.isEmpty())
        submission.withoutValues = submission.file.text();
    submission.file = *edited;
    return submission;
}

Result<FieldRef> findParameterOrField(const Submission &submission, const QString &key)
{
    FieldRef parameter{Field::Parameter, 0, key, submission.jobIndex};
    if (requireKey(submission.file, parameter, {}))
        return parameter;
    Result<FieldRef> field = parseFieldPath(submission.file, submission.jobIndex, key);
    // A parameter that the job does not have would be added, and change nothing.
    if (field ? field->field != Field::Parameter
              : key.contains(u'.')
                    || submission.file.fieldKeys({Field::Parameter, 0, {}, submission.jobIndex})
                           .isEmpty())
        return field;
    return requireKey(submission.file, field.value_or(parameter), Tr::tr("parameter")).map([&] {
        return *field;
    });
}

Result<Submission> withParameter(Submission submission, const QString &name, const QString &value)
{
    const FieldRef field{Field::Parameter, 0, name, submission.jobIndex};
    return requireKey(submission.file, field, Tr::tr("parameter")).and_then([&] {
        return withField(std::move(submission), {field, value});
    });
}

Result<Submission> withInput(Submission submission, const QString &name, const QStringList &sources)
{
    const FieldRef field{Field::Input, 0, name, submission.jobIndex};
    if (const Result<> known = requireKey(submission.file, field, Tr::tr("input")); !known)
        return fail(known.error());
    if (QStringList addresses = sources.filter(u"://"_s);
        addresses.size() == sources.size() && !sources.value(0).startsWith("file:"_L1))
        return withField(std::move(submission),
                         {field, addresses.replaceInStrings(u" "_s, u"%20"_s).join(u' ')});

    QStringList &paths = submission.localInputs[name] = {};
    for (const QString &source : sources) {
        const QFileInfo file(source.startsWith("file:"_L1) ? QUrl(source).toLocalFile() : source);
        if (!file.isFile() || !file.isReadable())
            return fail(
                inputMissingCode,
                Tr::tr("%1: There is no file %2 to read. An input has either addresses or files.")
                    .arg(name, source.contains("://"_L1)
                                   ? QUrl(source).toString(QUrl::RemoveUserInfo)
                                   : source));
        paths << file.absoluteFilePath();
    }
    return submission;
}

} // namespace jobsmith
