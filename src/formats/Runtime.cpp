#include "formats/Runtime.h"

#include "formats/DeferredValues.h"

namespace jobsmith {
namespace {

constexpr qsizetype mostTasksListed = 64;

} // namespace

QString TaskAddress::port(QLatin1StringView label) const
{
    const auto found = std::ranges::find(ports, label, &PortNumbers::label);
    return found == ports.end() ? QString() : found->numbers.value(0);
}

QString TaskContext::index(qint64 plus) const
{
    if (!isForConversion())
        return QString::number(self.index + plus);
    return deferredExpansion(plus == 0 ? u"${%1}"_s.arg(indexVariable)
                                       : u"$((%1 + %2))"_s.arg(indexVariable).arg(plus));
}

QStringList Launch::folders() const
{
    QStringList all = scratchFolders;
    for (const auto &[path, file] : files.asKeyValueRange()) {
        if (!file.keepsNeighbours)
            all << path.section(u'/', 0, -2);
    }
    all.sort();
    all.removeDuplicates();
    all.removeAll(QString());
    return all;
}

Environment Runtime::sharedVariables(const Job & /*job*/, const TaskContext & /*context*/) const
{
    return {};
}

QStringList Runtime::hostNames(const Job & /*job*/, const TaskAddress & /*task*/) const
{
    return {};
}

TaskContext Runtime::foreseenContext(const Job &job, qsizetype role, const QString &user) const
{
    TaskContext context{user.isEmpty() ? u"USER"_s : user};
    for (qsizetype index = 0; index < job.roles.size(); ++index) {
        const qint64 room =
            std::max<qint64>(mostTasksListed - context.tasks.size(), index == role ? 1 : 0);
        QList<PortNumbers> labels;
        for (const Port &port : ports(job.roles[index]).mid(0, mostTasksListed))
            labels.append({port.label, {}});
        for (qint64 task = 0;
             task < std::min(std::max<qint64>(job.roles[index].taskCount(), 1), room); ++task)
            context.tasks.append({index, task, {}, labels});
        if (index == role)
            context.self = {role, 0, {}, labels};
    }
    return context;
}

} // namespace jobsmith
