#include "targets/local/Isolation.h"

#include "core/Text.h"

namespace jobsmith::local {
namespace {

QStringList names()
{
    return {u"container"_s, u"sandbox"_s, u"none"_s};
}

} // namespace

QString isolationName(Isolation isolation)
{
    return names().at(int(isolation));
}

std::optional<Isolation> isolationFromName(const QString &name)
{
    const qsizetype index = names().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(Isolation(index));
}

} // namespace jobsmith::local
