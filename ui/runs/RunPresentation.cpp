#include "ui/runs/RunPresentation.h"

#include "core/Tr.h"
#include "ui/controls/Icons.h"

namespace jobsmith {
namespace {

struct Look
{
    QString label;
    QLatin1StringView icon;
    Tone tone;
};

Look lookOf(RunState state)
{
    switch (state) {
    case RunState::Waiting:
        return {Tr::tr("Waiting"), "waiting"_L1, Tone::Muted};
    case RunState::Running:
        return {Tr::tr("Running"), "running"_L1, Tone::Accent};
    case RunState::Stopping:
        return {Tr::tr("Stopping"), "stopped"_L1, Tone::Warning};
    case RunState::Succeeded:
        return {Tr::tr("Succeeded"), "success"_L1, Tone::Success};
    case RunState::Failed:
        return {Tr::tr("Failed"), "error"_L1, Tone::Error};
    case RunState::Stopped:
        return {Tr::tr("Stopped"), "stopped"_L1, Tone::Muted};
    case RunState::Unknown:
        break;
    }
    return {Tr::tr("Unknown"), "warning"_L1, Tone::Warning};
}

} // namespace

QString stateLabel(RunState state)
{
    return lookOf(state).label;
}

QIcon stateIcon(RunState state)
{
    const Look look = lookOf(state);
    return icon(look.icon, look.tone);
}

QString durationLabel(const Run &run)
{
    const std::optional<qint64> duration = run.durationMs();
    if (!duration)
        return {};
    const qint64 seconds = *duration / 1000;
    QString label = Tr::tr("%1 s").arg(seconds);
    if (seconds >= 3600)
        label = Tr::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
    else if (seconds >= 60)
        label = Tr::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return run.started.isValid() ? label : u"≤ "_s + label;
}

} // namespace jobsmith
