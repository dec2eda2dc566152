#include "cli/Session.h"

#include "core/Tr.h"

#include <cerrno>
#include <cstdio>

namespace jobsmith::cli {
namespace {

constexpr auto usageCode = "usage"_L1;

} // namespace

tl::unexpected<Error> misuse(const QString &message)
{
    return fail(usageCode, message);
}

QString oneLine(QString text)
{
    std::ranges::replace_if(
        text, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(u' '));
    return text;
}

Session::Session(Arguments arguments, Workspace &workspace)
    : m_arguments(std::move(arguments))
    , m_workspace(workspace)
{
}

Result<Target *> Session::target() const
{
    return has(u"--target"_s) ? m_workspace.target(value(u"--target"_s))
                              : &m_workspace.defaultTarget();
}

Result<Exit> Session::withRun(const std::function<Result<Exit>(const Run &)> &use)
{
    return m_workspace.runs().find(value(u"RUN"_s)).map([&](const Run &stored) {
        m_workspace.refresh(stored, this,
                            [this, use](const Result<Run> &run) { finish(run.and_then(use)); });
        return Exit::Later;
    });
}

void Session::print(const QByteArray &bytes)
{
    if (m_isFinished
        || (std::fwrite(bytes.constData(), 1, bytes.size(), stdout) == size_t(bytes.size())
            && std::fflush(stdout) == 0))
        return;
    finish(fail("output"_L1, Tr::tr("Cannot write the output: %1.").arg(qt_error_string(errno))));
}

void Session::tell(const QString &message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(oneLine(message)));
}

void Session::finish(const Result<Exit> &result)
{
    if (result == Exit::Later || std::exchange(m_isFinished, true))
        return;
    if (result)
        return QCoreApplication::exit(int(*result));
    tell(Tr::tr("error: %1").arg(result.error().message));
    QCoreApplication::exit(int(result.error().code == usageCode ? Exit::Usage : Exit::Failure));
}

Parameter runParameter()
{
    return {u"RUN"_s, Parameter::Kind::Required,
            Tr::tr("The run's id, as submit and list print it.")};
}

Parameter jsonParameter()
{
    return {u"--json"_s, Parameter::Kind::Flag, Tr::tr("Print JSON.")};
}

Parameter targetParameter(const QString &help)
{
    return {u"--target"_s, Parameter::Kind::Optional, help, u"NAME"_s};
}

} // namespace jobsmith::cli
