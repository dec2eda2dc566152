#pragma once

#include "core/Lines.h"
#include "core/Result.h"
#include "job/Field.h"

#include <QList>

namespace jobsmith {

/// An error is refused by the server. A warning is accepted, and then fails or surprises.
enum class Severity { Error, Warning };

/// The code for a value outside its own range or choices.
constexpr QLatin1StringView unsuitableValueCode("unsuitable-value");

/// A problem of a job file. Its message never repeats a value, which might be a secret.
struct Diagnostic
{
    Severity severity = Severity::Error;
    QLatin1StringView code;
    QString message;
    TextRange range;
    std::optional<FieldRef> field = {};
    LineColumn place = {};
    QString meant = {}; ///< What was probably meant to stand in `range`.

    bool isAside = false; ///< It lies outside the jobs, which can run here all the same.

    bool stopsJobs() const { return isError() && !isAside; }
    bool isError() const { return severity == Severity::Error; }
    bool operator==(const Diagnostic &) const = default;
};

/// Collects the problems of one text, up to a limit for each severity.
class Report
{
public:
    static constexpr qsizetype limit = 1000;

    void error(QLatin1StringView code, const QString &message, TextRange range,
               const std::optional<FieldRef> &field = {}, const QString &meant = {});
    void warn(QLatin1StringView code, const QString &message, TextRange range,
              const std::optional<FieldRef> &field = {}, const QString &meant = {});
    /// Takes over the problems of a part of the file that no job depends on.
    void addAsides(const Report &other);

    /// Whether further problems of this severity are dropped, and not worth looking for.
    bool isFull(Severity severity) const;
    /// Looking for the name that was meant is slow, so only the first problems get that.
    bool wantsSuggestions() const { return m_errors.size() + m_warnings.size() < 30; }

    /// In the order of the text, with lines and columns, and without repeats.
    QList<Diagnostic> diagnostics(std::string_view text) const;

private:
    QList<Diagnostic> m_errors;
    QList<Diagnostic> m_warnings;
};

} // namespace jobsmith
