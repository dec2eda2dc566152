#pragma once

// The arithmetic of the resource calculator.

#include "core/Result.h"
#include "job/Field.h"
#include "job/Resources.h"

class QJsonArray;

namespace jobsmith {

/// A unit in which a scheduler grants resources.
struct Sku
{
    QString name;
    Resources size;

    bool operator==(const Sku &) const = default;
};

using Skus = QList<Sku>;

std::optional<Sku> findSku(const Skus &skus, const QString &name);
QStringList skuNames(const Skus &skus);
QJsonArray skusToJson(const Skus &skus);
Skus skusFromJson(const QJsonValue &json);

/// What one instance gets for what it asks.
struct Grant
{
    Sku sku;
    double count = 0;
    Resource forcedBy = Resource::Gpu; ///< The one that needs the most SKUs.

    /// Rounds up to whole SKUs. Fails if `sku` has none of something that is asked for.
    [[nodiscard]] static Result<Grant> of(const Resources &asked, const Sku &sku);
    /// Of all that can hold `asked`, the one that wastes least: GPUs count first.
    static std::optional<Grant> leanest(const Resources &asked, const Skus &skus);

    Resources granted() const { return sku.size * count; }
    /// As in "2 × DT".
    QString label() const;
};

/// A change that mends something, as one undo step.
struct Fix
{
    QString caption;
    SetFields edit;
};

/// What the calculator says about one role.
struct Sizing
{
    std::optional<Grant> grant; ///< Unset if no SKU can hold the role.
    QString explanation;
    std::optional<Fix> fix = {}; ///< Makes the file say what is granted.

    /// `skus` are those that the role may use.
    static Sizing of(const Role &role, const FieldRef &where, const Skus &skus);
};

/// In these, `where` is any field of the role to change.
SetFields resourceEdits(const FieldRef &where, const Resources &resources);
/// Writes both the SKU and the resources that it stands for.
SetFields skuEdits(const FieldRef &where, const Sku &sku, double count);

/// The CPUs and memory that go with a number of GPUs on a scheduler without SKUs.
Resources followingGpus(double gpus);

} // namespace jobsmith
