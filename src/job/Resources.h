#pragma once

#include "job/Job.h"

#include <array>

class QJsonValue;

namespace jobsmith {

enum class Resource { Gpu, Cpu, Memory };

inline constexpr std::array allResources{Resource::Gpu, Resource::Cpu, Resource::Memory};

/// Amounts of what tasks compete for. They are doubles, so that no product overflows.
struct Resources
{
    double gpu = 0;
    double cpu = 0;
    double memoryMB = 0;

    /// What one instance asks for. A number that is unset or negative counts as none.
    static Resources of(const Role &role);
    /// What all of its tasks ask for.
    static Resources of(const Job &job);

    double operator[](Resource resource) const;
    Resources operator+(const Resources &other) const;
    /// Never below zero.
    Resources operator-(const Resources &other) const;
    Resources operator*(double factor) const;
    bool operator==(const Resources &) const = default;

    /// The first resource of which this is more than `limit`.
    std::optional<Resource> exceeds(const Resources &limit) const;

    /// As in "2 GPUs".
    QString describe(Resource resource) const;
    /// As in "2 GPUs, 10 CPUs, 107828 MB".
    QString describe() const;

    QJsonValue toJson() const;
    static Resources fromJson(const QJsonValue &json);
};

QString resourceName(Resource resource);
/// Without an exponent, and without a fraction unless it has one.
QString amountText(double amount);

} // namespace jobsmith
