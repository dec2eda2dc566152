#include "job/Resources.h"

#include "core/Text.h"
#include "core/Tr.h"

#include <QJsonObject>

#include <cmath>

namespace jobsmith {

Resources Resources::of(const Role &role)
{
    const Resources written{double(role.gpu.value_or(0)), role.cpu.value_or(0),
                            double(role.memoryMB.value_or(0))};
    return written - Resources();
}

double Resources::operator[](Resource resource) const
{
    return std::array{gpu, cpu, memoryMB}.at(size_t(resource));
}

Resources Resources::operator+(const Resources &other) const
{
    return {gpu + other.gpu, cpu + other.cpu, memoryMB + other.memoryMB};
}

Resources Resources::operator-(const Resources &other) const
{
    return {std::max(0.0, gpu - other.gpu), std::max(0.0, cpu - other.cpu),
            std::max(0.0, memoryMB - other.memoryMB)};
}

Resources Resources::operator*(double factor) const
{
    return {gpu * factor, cpu * factor, memoryMB * factor};
}

std::optional<Resource> Resources::exceeds(const Resources &limit) const
{
    for (const Resource resource : allResources) {
        if ((*this)[resource] > limit[resource])
            return resource;
    }
    return std::nullopt;
}

QString Resources::describe(Resource resource) const
{
    const double amount = (*this)[resource];
    if (resource == Resource::Memory)
        return Tr::tr("%1 MB").arg(amountText(amount));
    if (amount == 1)
        return resource == Resource::Gpu ? Tr::tr("1 GPU") : Tr::tr("1 CPU");
    return amountText(amount) + u' ' + resourceName(resource);
}

QString Resources::describe() const
{
    return u"%1, %2, %3"_s.arg(describe(Resource::Gpu), describe(Resource::Cpu),
                               describe(Resource::Memory));
}

QJsonValue Resources::toJson() const
{
    return QJsonObject{{u"gpu"_s, gpu}, {u"cpu"_s, cpu}, {u"memoryMB"_s, memoryMB}};
}

Resources Resources::fromJson(const QJsonValue &json)
{
    return {json["gpu"_L1].toDouble(), json["cpu"_L1].toDouble(), json["memoryMB"_L1].toDouble()};
}

QString resourceName(Resource resource)
{
    return std::array{Tr::tr("GPUs"), Tr::tr("CPUs"), Tr::tr("memory")}.at(size_t(resource));
}

QString amountText(double amount)
{
    return QString::number(amount, 'f', std::trunc(amount) == amount ? 0 : 1);
}

Resources Resources::of(const Job &job)
{
    Resources sum;
    for (const Role &role : job.roles)
        sum = sum + of(role) * double(std::max<qint64>(role.taskCount(), 0));
    return sum;
}

} // namespace jobsmith
