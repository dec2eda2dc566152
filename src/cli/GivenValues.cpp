#include "cli/GivenValues.h"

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

Result<Submission> withGivenValues(const Session &session, Submission submission)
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
