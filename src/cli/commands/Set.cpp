#include "cli/Input.h"
#include "cli/commands/Commands.h"
#include "core/Spelling.h"
#include "core/Tr.h"
#include "document/TextFile.h"
#include "formats/FieldPath.h"
#include "formats/Registry.h"

namespace jobsmith::cli {
namespace {

bool isSkuPath(const QString &path)
{
    return path.startsWith("roles."_L1) && path.endsWith(".sku"_L1);
}

/// `value` is TYPE:COUNT, or TYPE alone for one.
Result<JobEdit> skuEdit(const FieldRef &role, const QString &value, const Skus &skus)
{
    const qsizetype colon = value.lastIndexOf(u':');
    const QString type = colon < 0 ? value : value.first(colon);
    const int count = colon < 0 ? 1 : value.sliced(colon + 1).toInt();
    if (count < 1)
        return fail("not-a-number"_L1, Tr::tr("Write the type and a count from 1 on, as in DT:2."));
    if (const std::optional<Sku> sku = findSku(skus, type))
        return skuEdits(role, *sku, count);
    const QString otherwise =
        skus.isEmpty()
            ? Tr::tr("Name a cluster that has SKUs with --target, or define one with \"sku add\".")
            : Tr::tr("The SKUs are: %1.").arg(skuNames(skus).join(u", "));
    return fail("unknown-sku"_L1, Tr::tr("There is no SKU \"%1\" for this job. %2")
                                      .arg(type, didYouMean(type, skuNames(skus), otherwise)));
}

Result<JobFile> assign(const Input &input, qsizetype job, const QString &assignment,
                       const Skus &skus)
{
    const QString path = assignment.section(u'=', 0, 0);
    if (path == assignment)
        return misuse(Tr::tr("\"%1\" is not of the form FIELD=VALUE.").arg(assignment));
    const QString value = assignment.sliced(path.size() + 1);
    const bool isSku = isSkuPath(path);
    return parseFieldPath(input.file, job, isSku ? path.chopped(3) + "gpu"_L1 : path)
        .and_then([&](const FieldRef &field) {
            return (isSku ? skuEdit(field, value, skus) : JobEdit(SetField{field, value}))
                .and_then([&](const JobEdit &edit) { return input.file.edited(edit); })
                .map_error([&](Error error) {
                    error.message.prepend(path + ": "_L1);
                    return input.located(error);
                });
        });
}

void tellOfNewProblems(const JobFile &before, const Input &after)
{
    for (const Diagnostic &diagnostic : after.file.diagnostics()) {
        if (std::ranges::count(before.diagnostics(), diagnostic.message, &Diagnostic::message) == 0)
            Session::tell(diagnosticLine(after.name, diagnostic));
    }
}

Result<Exit> assignAll(Session &session, const Target &target)
{
    const bool isInPlace = session.has(u"--in-place"_s);
    if (isInPlace && session.value(u"FILE"_s) == "-"_L1)
        return misuse(Tr::tr("-i needs a file, not stdin."));
    Result<Input> input = Input::readParsable(session);
    const Result<qsizetype> job =
        input.and_then([&](const Input &read) { return read.chosenJob(session); });
    if (!job)
        return fail(job.error());

    if (input->importer)
        return fail("old-format"_L1, Tr::tr("%1 is %2, which is never changed. Use convert first.")
                                         .arg(input->name, input->importer->title));

    const JobFile original = input->file;
    for (const QString &assignment : session.values(u"ASSIGNMENT"_s)) {
        const Result<JobFile> edited =
            assign(*input, *job, assignment,
                   session.workspace().skusFor(target, input->file.jobs().at(*job)));
        if (!edited)
            return fail(edited.error());
        input->file = *edited;
    }
    tellOfNewProblems(original, *input);

    const DecodedText result{input->file.text(), input->encoding};
    if (isInPlace)
        return replaceTextFile(input->name, DecodedText{original.text(), input->encoding}, result)
            .map([] { return Exit::Success; });
    session.print(result.encoded());
    return Exit::Success;
}

/// If someone else saves the file meanwhile, the assignments are made on their version.
Result<Exit> assignToLatest(Session &session, const Target &target)
{
    constexpr int mostTries = 200;
    Result<Exit> outcome = assignAll(session, target);
    for (int tries = 1; tries < mostTries && !outcome && outcome.error().code == changedOnDiskCode;
         ++tries)
        outcome = assignAll(session, target);
    return outcome;
}

Result<Exit> set(Session &session)
{
    const auto edit = [&session](const Target &target) { return assignToLatest(session, target); };
    const auto needsSkus = [](const QString &assignment) {
        return isSkuPath(assignment.section(u'=', 0, 0));
    };
    if (std::ranges::any_of(session.values(u"ASSIGNMENT"_s), needsSkus))
        return session.withCapacity(edit);
    return session.target().and_then([&](const Target *target) { return edit(*target); });
}

} // namespace

Command setCommand()
{
    QStringList patterns;
    for (const Format *format : allFormats())
        patterns << fieldPathPatterns(*format);
    patterns.removeDuplicates();
    const QString fields = patterns.join(u", ");
    return {
        u"set"_s, Tr::tr("Change fields, and leave every other byte as it is."),
        withInputParameters(
            {{u"FILE"_s, Parameter::Kind::Required, Tr::tr("A job file, or - for stdin.")},
             {u"ASSIGNMENT"_s, Parameter::Kind::OneOrMore,
              Tr::tr(
                  "FIELD=VALUE. Each format has some of: %1. roles.ROLE.sku=TYPE:COUNT sets a SKU "
                  "with its resources.")
                  .arg(fields)},
             {.name = u"--in-place"_s,
              .kind = Parameter::Kind::Flag,
              .help = Tr::tr("Save the file instead of printing it."),
              .shortName = u"-i"_s},
             targetParameter(Tr::tr("The cluster whose SKUs to use; by default your own."))}),
        set};
}

} // namespace jobsmith::cli
