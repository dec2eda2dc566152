#pragma once

#include "job/Job.h"

#include <QJsonValue>

namespace jobsmith {

/// A kind of machine that a service rents out by the hour.
struct MachineType
{
    QString name; ///< As a job spells it.
    QString id;
    QString title;
    QString description;
    QString gpus; ///< Empty if it has none.
    std::optional<double> dollarsAnHour;
    bool isEnabled = true;

    /// Null unless one has that name or id, or just one has it as a part of its title.
    static const MachineType *find(const QList<MachineType> &all, const QString &wanted);

    /// As in "1x GPU (16GB), 1.25 USD an hour".
    QString describe() const;
    /// Unset if it has no price.
    std::optional<double> cost(double hours, qint64 runs) const;

    QJsonValue toJson() const;
    static MachineType fromJson(const QJsonValue &json);

    bool operator==(const MachineType &) const = default;
};

/// As in "1.25 USD".
QString priceText(std::optional<double> dollars);

} // namespace jobsmith
