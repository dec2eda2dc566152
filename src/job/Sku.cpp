#include "job/Sku.h"

#include "core/Tr.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

namespace jobsmith {
namespace {

SetField numberEdit(FieldRef where, Field field, double number)
{
    where.field = field;
    return {where, amountText(std::floor(number))};
}

QString explainRounding(const Resources &asked, const Grant &grant, bool isSettled)
{
    QString words = (isSettled ? Tr::tr("Asked: %1. Granted: %2 = %3.")
                               : Tr::tr("Asked: %1. Closest: %2 = %3."))
                        .arg(asked.describe(), grant.label(), grant.granted().describe());
    if (asked == grant.granted())
        return words;
    return words + u' ' + Tr::tr("The count is forced by %1.").arg(resourceName(grant.forcedBy));
}

} // namespace

std::optional<Sku> findSku(const Skus &skus, const QString &name)
{
    const auto found = std::ranges::find(skus, name, &Sku::name);
    return found == skus.end() ? std::nullopt : std::optional(*found);
}

QStringList skuNames(const Skus &skus)
{
    QStringList names;
    for (const Sku &sku : skus)
        names.append(sku.name);
    return names;
}

QJsonArray skusToJson(const Skus &skus)
{
    QJsonArray array;
    for (const Sku &sku : skus)
        array.append(QJsonObject{{u"name"_s, sku.name}, {u"size"_s, sku.size.toJson()}});
    return array;
}

Skus skusFromJson(const QJsonValue &json)
{
    Skus skus;
    for (const QJsonValue sku : json.toArray())
        skus.append({sku["name"_L1].toString(), Resources::fromJson(sku["size"_L1])});
    return skus;
}

Result<Grant> Grant::of(const Resources &asked, const Sku &sku)
{
    Grant grant{sku};
    for (const Resource resource : allResources) {
        if (asked[resource] <= 0)
            continue;
        if (sku.size[resource] <= 0)
            return fail("sku"_L1,
                        Tr::tr("The SKU %1 has no %2.").arg(sku.name, resourceName(resource)));
        if (const double needed = asked[resource] / sku.size[resource]; needed > grant.count) {
            grant.count = needed;
            grant.forcedBy = resource;
        }
    }
    grant.count = std::ceil(grant.count);
    return grant;
}

std::optional<Grant> Grant::leanest(const Resources &asked, const Skus &skus)
{
    const auto cost = [](const Grant &grant) {
        return std::tuple(grant.granted().gpu, grant.granted().cpu, grant.granted().memoryMB);
    };
    std::optional<Grant> best;
    for (const Sku &sku : skus) {
        if (const Result<Grant> grant = of(asked, sku);
            grant && (!best || cost(*grant) < cost(*best)))
            best = *grant;
    }
    return best;
}

QString Grant::label() const
{
    return u"%1 × %2"_s.arg(amountText(count), sku.name);
}

Sizing Sizing::of(const Role &role, const FieldRef &where, const Skus &skus)
{
    const Resources asked = Resources::of(role);
    const std::optional<Sku> named = findSku(skus, role.skuType);
    const Result<Grant> own =
        named ? Grant::of(asked, *named)
              : fail("sku"_L1, Tr::tr("The SKU %1 is not on offer here.").arg(role.skuType));
    if (own && own->granted() == asked)
        return {*own, u"%1 = %2"_s.arg(own->label(), asked.describe())};

    const QString lead = own || role.skuType.isEmpty() ? QString() : own.error().message + u' ';
    std::optional<Grant> grant = own ? *own : Grant::leanest(asked, skus);
    if (!grant)
        return {{},
                lead + Tr::tr("No SKU has all that the role asks for: %1.").arg(asked.describe())};
    grant->count = std::max(grant->count, 1.0);
    return {
        grant,
        lead + explainRounding(asked, *grant, own || (role.skuType.isEmpty() && skus.size() == 1)),
        Fix{Tr::tr("Use %1").arg(grant->label()), skuEdits(where, grant->sku, grant->count)}};
}

SetFields resourceEdits(const FieldRef &where, const Resources &resources)
{
    return {{numberEdit(where, Field::Gpu, resources.gpu),
             numberEdit(where, Field::Cpu, resources.cpu),
             numberEdit(where, Field::MemoryMB, resources.memoryMB)}};
}

SetFields skuEdits(const FieldRef &where, const Sku &sku, double count)
{
    const SetField type{{Field::SkuType, where.role, {}, where.job}, sku.name};
    return {QList{numberEdit(where, Field::SkuCount, count), type}
            + resourceEdits(where, sku.size * count).edits};
}

Resources followingGpus(double gpus)
{
    // The amounts of OpenPAI's own page.
    return {gpus, 4 * std::max(gpus, 1.0), 8192 * std::max(gpus, 1.0)};
}

} // namespace jobsmith
