#include "cli/Questions.h"

#include "cli/Terminal.h"
#include "core/Tr.h"
#include "targets/Overrides.h"

namespace jobsmith::cli {
namespace {

/// A name that is repeated has several values.
Result<QMap<QString, QStringList>> assignmentsOf(const Session &session, const QString &flag)
{
    QMap<QString, QStringList> values;
    for (const QString &assignment : session.values(flag)) {
        if (!assignment.contains(u'='))
            return misuse(Tr::tr("%1 takes NAME=VALUE.").arg(flag));
        values[assignment.section(u'=', 0, 0)] << assignment.section(u'=', 1);
    }
    return values;
}

} // namespace

Result<Submission> withGivenValues(const Session &session, const Target &target,
                                   Submission submission)
{
    const auto parameters = assignmentsOf(session, u"--param"_s);
    const auto inputs = assignmentsOf(session, u"--input"_s);
    if (!parameters || !inputs)
        return fail((parameters ? inputs : parameters).error());

    Result<Submission> result = std::move(submission);
    for (const QString &name : parameters->keys())
        result = result.and_then([&](const Submission &last) {
            return withParameter(last, name, parameters->value(name).join(u','));
        });
    for (const QString &name : inputs->keys())
        result = result.and_then(
            [&](const Submission &last) { return withInput(last, name, inputs->value(name)); });
    for (const JobInput &input :
         result &&isInteractive() ? target.missingInputs(*result) : QList<JobInput>()) {
        const QString answer = ask(oneLine(Tr::tr("The input %1 (%2):")
                                               .arg(input.name, input.description.isEmpty()
                                                                    ? Tr::tr("an address or a file")
                                                                    : input.description)))
                                   .trimmed();
        if (!answer.isEmpty())
            result = result.and_then(
                [&](const Submission &last) { return withInput(last, input.name, {answer}); });
    }
    return result;
}

QList<Parameter> valueParameters()
{
    return {{u"--param"_s, Parameter::Kind::Repeated, Tr::tr("A parameter's value for this run."),
             u"NAME=VALUE"_s},
            {u"--input"_s, Parameter::Kind::Repeated,
             Tr::tr("An address for a step's input, or a file on this computer."),
             u"NAME=URL|FILE"_s}};
}

} // namespace jobsmith::cli
