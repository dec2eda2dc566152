#include "cli/Input.h"
#include "cli/Json.h"
#include "cli/commands/Commands.h"
#include "core/Tr.h"

#include <algorithm>

namespace jobsmith::cli {
namespace {

/// Checks the files one after the other, since a target answers asynchronously.
class Validation : public QObject
{
public:
    Validation(Session &session, Target *target)
        : QObject(&session)
        , m_session(session)
        , m_target(target)
        , m_paths(session.values(u"FILE"_s))
    {
    }

    void checkNext();

private:
    void record(const Findings &findings);

    Session &m_session;
    Target *m_target;
    QStringList m_paths;
    QList<Findings> m_findings;
};

void Validation::checkNext()
{
    if (m_paths.isEmpty()) {
        if (m_session.has(u"--json"_s))
            m_session.print(toJson(m_findings));
        return m_session.finish(
            std::ranges::all_of(m_findings, &Findings::isValid) ? Exit::Success : Exit::Failure);
    }
    const QString path = m_paths.takeFirst();
    const auto asDiagnostic = [](const Error &error) {
        return Diagnostic{Severity::Error, error.code, error.message};
    };
    const Result<Input> input = Input::read(m_session, path);
    if (!input)
        return record({path, {}, {asDiagnostic(input.error())}});

    Findings findings{path, input->file.format().id(), input->file.diagnostics()};
    if (!findings.isValid() || (!m_target && !m_session.has(u"--job"_s)))
        return record(findings);
    const Result<qsizetype> job = input->chosenJob(m_session);
    if (!job)
        findings.diagnostics.append(asDiagnostic(job.error()));
    if (!job || !m_target)
        return record(findings);

    m_target->plan({input->file, *job}, this, [=, this](const Result<Plan> &plan) mutable {
        if (plan)
            Session::tell(path + ": "_L1 + plan->summary);
        else
            findings.diagnostics.append(asDiagnostic(plan.error()));
        record(findings);
    });
}

void Validation::record(const Findings &findings)
{
    m_findings.append(findings);
    if (!m_session.has(u"--json"_s)) {
        for (const Diagnostic &diagnostic : findings.diagnostics)
            m_session.printLine(diagnosticLine(findings.file, diagnostic));
    }
    QMetaObject::invokeMethod(this, &Validation::checkNext, Qt::QueuedConnection);
}

Result<Exit> validate(Session &session)
{
    return session.target().map([&](Target *target) {
        (new Validation(session, session.has(u"--target"_s) ? target : nullptr))->checkNext();
        return Exit::Later;
    });
}

} // namespace

Command validateCommand()
{
    return {u"validate"_s, Tr::tr("Report every problem of job files. Warnings alone exit with 0."),
            withInputParameters(
                {{u"FILE"_s, Parameter::Kind::OneOrMore, Tr::tr("Job files, or - for stdin.")},
                 targetParameter(Tr::tr("Also check that this target can take the job.")),
                 jsonParameter()}),
            validate};
}

} // namespace jobsmith::cli
