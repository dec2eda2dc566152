#include "targets/Forecast.h"

#include "core/Tr.h"
#include "formats/FieldPath.h"

namespace jobsmith {
namespace {

/// A problem that has no place in the text gets line 0.
Diagnostic located(const JobFile &file, Diagnostic problem, std::optional<TextRange> range)
{
    if (!range && problem.field)
        range = file.fieldRange(*problem.field);
    problem.range = range.value_or(TextRange());
    problem.place = range ? LineCounter(viewOf(file.text())).at(range->begin) : LineColumn{0, 0};
    return problem;
}

} // namespace

void Forecast::addLosses(const JobFile &file, const QString &target, const QList<Loss> &losses)
{
    constexpr qsizetype mostProblems = 100;
    for (const Loss &loss : losses.mid(0, mostProblems)) {
        const Diagnostic problem = located(file,
                                           {Severity::Warning,
                                            "dropped"_L1,
                                            Tr::tr("%1: %2").arg(target, loss.text),
                                            {},
                                            loss.field},
                                           loss.range);
        if (!problems.contains(problem))
            problems.append(problem);
    }
}

void Forecast::addRefusal(const JobFile &file, qsizetype jobIndex, const QString &target,
                          const Error &error)
{
    std::optional<FieldRef> field = error.range ? file.fieldAt(error.range->begin) : std::nullopt;
    if (const Result<FieldRef> named = parseFieldPath(file, jobIndex, error.field))
        field = *named;
    // Some formats show memory only with its unit.
    if (field && field->field == Field::MemoryMB
        && std::ranges::count(file.format().fields(), Field::Memory, &FieldSpec::field) > 0)
        field->field = Field::Memory;
    problems.append(located(
        file, {Severity::Error, error.code, Tr::tr("%1: %2").arg(target, error.message), {}, field},
        error.range));
}

} // namespace jobsmith
