#include "targets/Target.h"

#include <algorithm>

namespace jobsmith {

QString Plan::description() const
{
    QString text = summary + u'\n';
    for (const QString &note : notes)
        text += "- "_L1 + note + u'\n';
    return text + u'\n' + details;
}

void Target::setCapacity(const Capacity &capacity)
{
    if (std::exchange(m_capacity, capacity) != capacity)
        emit capacityChanged();
}

void Target::findFreeName(const QString &name, QObject * /*context*/, const Callback<QString> &done)
{
    done(name);
}

void Target::fetchLog(const Run & /*run*/, const LogRef & /*log*/, QObject * /*context*/,
                      const Callback<> &done)
{
    done({});
}

void Target::plan(const Submission &submission, QObject *context, const Callback<Plan> &done)
{
    if (const Diagnostic *error = submission.file.firstError())
        return done(fail(error->code, error->message, error->range));
    for (const Secret &secret : submission.file.secrets()) {
        if (viewOf(secret.value) == secretMask)
            return done(
                fail("secret-masked"_L1,
                     tr("The value of %1 was left out when the text was stored. Enter it again.")
                         .arg(secret.name),
                     secret.range));
    }
    const QList<TargetOption> known = options();
    for (const QString &name : submission.options.keys()) {
        if (std::ranges::count(known, name, &TargetOption::name) == 0)
            return done(fail("unknown-option"_L1,
                             tr("The target %1 has no option \"%2\".").arg(id(), name)));
    }
    planValidJob(submission, context, done);
}

} // namespace jobsmith
