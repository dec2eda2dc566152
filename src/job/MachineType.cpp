#include "job/MachineType.h"

#include "core/Text.h"
#include "core/Tr.h"

#include <QJsonObject>

namespace jobsmith {

const MachineType *MachineType::find(const QList<MachineType> &all, const QString &wanted)
{
    QList<const MachineType *> alike;
    for (const MachineType &type : all) {
        if (type.name == wanted || type.id == wanted)
            return &type;
        if (!wanted.isEmpty() && type.title.contains(wanted, Qt::CaseInsensitive))
            alike.append(&type);
    }
    return alike.size() == 1 ? alike.first() : nullptr;
}

QString MachineType::describe() const
{
    return (dollarsAnHour ? Tr::tr("%1, %2 an hour") : u"%1, %2"_s)
        .arg(gpus.isEmpty() ? Tr::tr("no GPU") : gpus, priceText(dollarsAnHour));
}

std::optional<double> MachineType::cost(double hours, qint64 runs) const
{
    return dollarsAnHour ? std::optional(*dollarsAnHour * hours * double(runs)) : std::nullopt;
}

QJsonValue MachineType::toJson() const
{
    return QJsonObject{{u"name"_s, name},
                       {u"id"_s, id},
                       {u"title"_s, title},
                       {u"description"_s, description},
                       {u"gpus"_s, gpus},
                       {u"price"_s, dollarsAnHour ? QJsonValue(*dollarsAnHour) : QJsonValue()},
                       {u"enabled"_s, isEnabled}};
}

MachineType MachineType::fromJson(const QJsonValue &json)
{
    return {json["name"_L1].toString(),
            json["id"_L1].toString(),
            json["title"_L1].toString(),
            json["description"_L1].toString(),
            json["gpus"_L1].toString(),
            json["price"_L1].isDouble() ? std::optional(json["price"_L1].toDouble()) : std::nullopt,
            json["enabled"_L1].toBool()};
}

QString priceText(std::optional<double> dollars)
{
    return dollars ? u"%1 USD"_s.arg(*dollars, 0, 'f', *dollars > 0 && *dollars < 0.1 ? 3 : 2)
                   : Tr::tr("no price");
}

} // namespace jobsmith
