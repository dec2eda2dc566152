#include "job/Diagnostic.h"

#include "core/Tr.h"

#include <algorithm>

namespace jobsmith {

void Report::error(QLatin1StringView code, const QString &message, TextRange range,
                   const std::optional<FieldRef> &field, const QString &meant)
{
    if (!isFull(Severity::Error))
        m_errors.append({Severity::Error, code, message, range, field, {}, meant});
}

void Report::warn(QLatin1StringView code, const QString &message, TextRange range,
                  const std::optional<FieldRef> &field, const QString &meant)
{
    if (!isFull(Severity::Warning))
        m_warnings.append({Severity::Warning, code, message, range, field, {}, meant});
}

void Report::addAsides(const Report &other)
{
    for (Diagnostic problem : other.m_errors + other.m_warnings) {
        problem.isAside = true;
        // Half of the room is kept for the errors that stop jobs.
        if (QList<Diagnostic> &own = problem.isError() ? m_errors : m_warnings;
            own.size() < limit / 2)
            own.append(problem);
    }
}

bool Report::isFull(Severity severity) const
{
    return (severity == Severity::Error ? m_errors : m_warnings).size() >= limit;
}

QList<Diagnostic> Report::diagnostics(std::string_view text) const
{
    QList<Diagnostic> all = m_errors + m_warnings;
    // Roles that share text through an alias report the same problem once each.
    const auto identity = [](const Diagnostic &d) {
        return std::tie(d.range.begin, d.severity, d.message);
    };
    std::ranges::stable_sort(all, {}, identity);
    const auto repeats = std::ranges::unique(all, {}, identity);
    all.erase(repeats.begin(), repeats.end());

    if (isFull(Severity::Error) || isFull(Severity::Warning)) {
        all.append(
            {Severity::Warning, "too-many-problems"_L1,
             Tr::tr("Checking stops at %1 errors or warnings. Correct these to see the rest.")
                 .arg(limit),
             all.last().range});
    }
    LineCounter lines(text);
    for (Diagnostic &diagnostic : all)
        diagnostic.place = lines.at(diagnostic.range.begin);
    return all;
}

} // namespace jobsmith
