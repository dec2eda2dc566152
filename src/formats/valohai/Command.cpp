#include "formats/valohai/Command.h"

#include "core/Tr.h"
#include "formats/DeferredValues.h"
#include "formats/valohai/Python.h"

#include <QRegularExpression>

namespace jobsmith::valohai {
namespace {

using yaml::Node;
using Holes = QMap<QString, QString>;

QString nameOf(const Node &parameter)
{
    return parameter["name"].string();
}

/// Empty if the parameter adds nothing to the command.
QString patternOf(const Node &parameter)
{
    const Node &value = parameter["default"];
    if (!isFlag(parameter))
        return parameter["pass-as"].text.empty() ? u"--{name}={value}"_s
                                                 : parameter["pass-as"].string();
    if (parameter["pass-true-as"].hasValue() || parameter["pass-false-as"].hasValue())
        return parameter[isTrue(value) ? "pass-true-as" : "pass-false-as"].string();
    if (!isTrue(value))
        return {};
    return parameter["pass-as"].text.empty() ? u"--{name}"_s : parameter["pass-as"].string();
}

/// The value itself, unless a conversion can keep it as a parameter.
QString deferredOrValue(const Node &parameter, Holes *deferred)
{
    static const QRegularExpression plainName(uR"(\A[A-Za-z_][\w-]*\z)"_s);
    QString text = printed(parameter["default"]);
    if (!deferred || isFlag(parameter) || isMultiple(parameter) || quotedWord(text) != text
        || !nameOf(parameter).contains(plainName))
        return text;
    deferred->insert(nameOf(parameter), text);
    return deferredParameter(nameOf(parameter));
}

Result<QString> wordsOf(const Node &parameter, Holes *deferred)
{
    const Node &value = parameter["default"];
    if (value.isList() && !isMultiple(parameter))
        return fail(
            "list-default"_L1,
            Tr::tr("Its default is a list, so it needs multiple: repeat or multiple: separate."),
            value.range);
    QList<FormatValues> values;
    QStringList texts;
    for (const Node *one : oneOrMany(value))
        values.append({nameOf(parameter), texts.emplace_back(printed(*one)), one->number()});
    if (parameter["multiple"].text == "separate" && !values.isEmpty())
        values = {{nameOf(parameter), texts.join(parameter["multiple-separator"].text.empty()
                                                     ? u","_s
                                                     : parameter["multiple-separator"].string())}};

    QStringList words;
    for (const FormatValues &one : std::as_const(values)) {
        for (const QString &pattern :
             patternOf(parameter).simplified().split(u' ', Qt::SkipEmptyParts)) {
            const Result<QString> word = formatted(pattern, one);
            if (!word)
                return fail(word.error().code, word.error().message, parameter["pass-as"].range);
            const bool mayBeDeferred = deferred && quotedWord(*word) == *word
                                       && !pattern.contains(u':') && !isMultiple(parameter);
            words << (mayBeDeferred
                          ? *formatted(pattern, {one.name, deferredOrValue(parameter, deferred)})
                          : quotedWord(*word));
        }
    }
    return words.join(u' ');
}

/// What a placeholder stands for; itself if it is none.
Result<QString> replacementOf(const QString &written, const Step &step,
                              const QList<const Node *> &parameters, Holes *deferred)
{
    const QString key = written.sliced(1).chopped(1);
    const auto named = std::ranges::find(parameters, key.section(u':', 1),
                                         [](const Node *each) { return nameOf(*each); });
    if (key.startsWith("parameter:"_L1) && named != parameters.end())
        return wordsOf(**named, deferred);
    if (key.startsWith("parameter-value:"_L1) && named != parameters.end()) {
        if (isMultiple(**named))
            return quotedWord(printed(oneOrMany((**named)["default"])));
        if (!(**named)["default"].hasValue())
            return written;
        const QString text = printed((**named)["default"]);
        return quotedWord(text) == text ? deferredOrValue(**named, deferred) : quotedWord(text);
    }
    if (key == "source-path"_L1 && step.body()["source-path"].hasValue())
        return quotedWord(step.body()["source-path"].string());
    if (key != "parameters"_L1 && key != "params"_L1)
        return written;

    QStringList all;
    for (const Node *parameter : parameters) {
        const Result<QString> words = wordsOf(*parameter, deferred);
        if (!words)
            return words;
        all << *words;
    }
    all.removeAll(QString());
    return all.join(u' ');
}

} // namespace

bool isFlag(const Node &parameter)
{
    return parameter["type"].text == "flag";
}

bool isMultiple(const Node &parameter)
{
    return parameter["multiple"].text == "repeat" || parameter["multiple"].text == "separate";
}

Result<QString> optionOf(const Node &parameter)
{
    return wordsOf(parameter, nullptr);
}

Result<QStringList> commandOf(const Step &step, Holes *deferred)
{
    // An open brace hides the next placeholder on its line, as in ${X:-{parameters}}.
    static const QRegularExpression candidate(uR"(\{.[^}\n]*+\}|\{.*(*SKIP)(*FAIL))"_s);
    const QList<const Node *> parameters = namedItems(step.body()["parameters"]);
    QStringList items;
    qint64 room = yaml::maxExpandedBytes / 16;
    for (const Node *item : oneOrMany(step.body()["command"])) {
        const QString text = item->string();
        QString result;
        qsizetype done = 0;
        for (const QRegularExpressionMatch &match : candidate.globalMatch(text)) {
            const Result<QString> words =
                replacementOf(match.captured(), step, parameters, deferred);
            if (!words && words.error().code != malformedCode)
                return fail(words.error());
            if (!words) {
                result.clear();
                done = 0;
                break;
            }
            room -= words->size() + parameters.size();
            if (room < 0)
                return fail(
                    "limit-scripts"_L1,
                    Tr::tr(
                        "With its parameters filled in, the command is over the limit of 4 MiB."),
                    item->range);
            result += text.sliced(done, match.capturedStart() - done) + *words;
            done = match.capturedEnd();
        }
        items << QString(result + text.sliced(done)).trimmed();
    }
    return items;
}

QString scriptOf(const QStringList &items)
{
    QStringList lines = items;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

} // namespace jobsmith::valohai
