#include "targets/local/Isolation.h"

#include "core/Text.h"

#include <QFile>

namespace jobsmith::local {
namespace {

QStringList names()
{
    return {u"container"_s, u"sandbox"_s, u"none"_s};
}

} // namespace

CommandLine CommandLine::behind(const QStringList &wrapper) const
{
    const QStringList words = wrapper + QStringList{program} + arguments;
    return {words.first(), words.sliced(1)};
}

QString localScript(const QString &name)
{
    QFile file(":/local/"_L1 + name);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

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
