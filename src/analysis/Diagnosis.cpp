#include "analysis/Diagnosis.h"

#include "logs/TerminalText.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace jobsmith {
namespace {

constexpr int mostLinesSearched = 300;
constexpr qint64 mostBytesSearched = 1 << 20;
constexpr qsizetype longestQuote = 1000;
constexpr qsizetype lastLineCount = 10;

struct Rulebook
{
    struct Rule
    {
        Diagnosis finding;
        QRegularExpression verdicts;
        QRegularExpression lines;
        QString remedyWithoutImage;
    };

    QList<Rule> rules;
    QRegularExpression ownErrors;
    QRegularExpression relayedErrors;
    QRegularExpression tracebacks;
    QRegularExpression chains;

    /// The first rule whose `patterns` match.
    Diagnosis match(QRegularExpression Rule::*patterns, const QString &text) const
    {
        const auto rule = std::ranges::find_if(
            rules, [&](const Rule &any) { return text.contains(any.*patterns); });
        Diagnosis found = rule == rules.end() ? Diagnosis() : rule->finding;
        found.quote = found.rule.isEmpty() ? QString() : text.trimmed();
        return found;
    }
};

QRegularExpression anyOf(const QJsonValue &patterns)
{
    const QStringList all = patterns.toVariant().toStringList();
    const QRegularExpression expression(all.isEmpty() ? u"(*FAIL)"_s
                                                      : u"(?:%1)"_s.arg(all.join(u")|(?:")));
    Q_ASSERT(expression.isValid());
    return expression;
}

Rulebook readRulebook()
{
    QFile file(u":/failures.json"_s);
    file.open(QIODevice::ReadOnly);
    const QJsonDocument json = QJsonDocument::fromJson(file.readAll());
    Rulebook book{{},
                  anyOf(json["ownErrors"_L1]),
                  anyOf(json["relayedErrors"_L1]),
                  anyOf(json["tracebacks"_L1]),
                  anyOf(json["chains"_L1])};
    for (const QJsonValue rule : json["rules"_L1].toArray())
        book.rules.append(
            {{rule["id"_L1].toString(), rule["title"_L1].toString(), rule["remedy"_L1].toString()},
             anyOf(rule["verdicts"_L1]),
             anyOf(rule["lines"_L1]),
             rule["remedyWithoutImage"_L1].toString()});
    return book;
}

const Rulebook &rulebook()
{
    static const Rulebook book = readRulebook();
    return book;
}

struct ShownLine
{
    qint64 offset;
    QString text;
};

/// The last first, without the empty ones.
QList<ShownLine> lastLinesOf(const LogSpan &span)
{
    LogFile log(span);
    QList<ShownLine> lines;
    const qint64 limit = std::max(log.begin(), log.end() - mostBytesSearched);
    for (qint64 start = log.end(); start > limit && lines.size() < mostLinesSearched;) {
        start = log.lineStart(start - 1);
        const QByteArray bytes = log.lineAt(start);
        const QString text = styledTextOf(lastStateOf(viewOf(bytes)).substr(0, 8 * longestQuote))
                                 .text.left(longestQuote);
        if (!text.trimmed().isEmpty())
            lines.append({start, text});
    }
    return lines;
}

/// Searches from the end, and stops at the traceback of the exception that ended the program:
/// earlier lines did not cause its end.
Diagnosis searchBack(const Rulebook &book, const QList<ShownLine> &lines)
{
    bool isInOwnError = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString &text = lines[index].text;
        if (Diagnosis found = book.match(&Rulebook::Rule::lines, text); !found.rule.isEmpty()) {
            found.line = lines[index].offset;
            return found;
        }
        isInOwnError =
            isInOwnError || (text.contains(book.ownErrors) && !text.contains(book.relayedErrors));
        if (isInOwnError && text.contains(book.tracebacks)
            && !lines.value(index + 1).text.contains(book.chains))
            break;
    }
    return {};
}

} // namespace

Diagnosis Diagnosis::of(const QString &verdict, const LogSpan &log)
{
    const Rulebook &book = rulebook();
    const QList<ShownLine> lines = lastLinesOf(log);
    const Diagnosis byTarget = book.match(&Rulebook::Rule::verdicts, verdict);
    Diagnosis found = searchBack(book, lines);
    // The target knows better why it has ended a task, but the log has the place.
    if (!byTarget.rule.isEmpty() && byTarget.rule != found.rule)
        found = byTarget;
    for (const ShownLine &line : lines.mid(0, lastLineCount))
        found.lastLines.prepend(line.text);
    return found;
}

Diagnosis Diagnosis::of(const RunStore &store, const Run &run)
{
    if (run.state != RunState::Failed)
        return {};
    Diagnosis found =
        of(run.message, run.tasks.isEmpty()
                            ? LogSpan()
                            : attemptsOf(store, run, run.tasks[taskToBlame(run)]).last().span);
    const bool ranWithoutImage = run.isolation == "sandbox"_L1 || run.isolation == "none"_L1;
    for (const Rulebook::Rule &rule : rulebook().rules) {
        if (ranWithoutImage && rule.finding.rule == found.rule
            && !rule.remedyWithoutImage.isEmpty())
            found.remedy = rule.remedyWithoutImage;
    }
    return found;
}

qsizetype taskToBlame(const Run &run)
{
    return run.firstFailedTask().value_or(0);
}

QList<LogRef> logToBlame(const Run &run)
{
    return run.tasks.isEmpty() ? QList<LogRef>()
                               : QList{LogRef::of(run, run.tasks[taskToBlame(run)])};
}

} // namespace jobsmith
