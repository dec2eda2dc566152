#include "job/Fit.h"

#include "core/Tr.h"
#include "job/NodeFit.h"

#include <cmath>
#include <map>

namespace jobsmith {
namespace {

/// The tasks of one role, as the scheduler sees them.
struct Claim
{
    const Role *role;
    FieldRef where;
    double count;
    Resources each;
    std::optional<Grant> grant = {};

    FieldRef field(Field which) const { return {which, where.role, {}, where.job}; }
};

Field fieldOf(Resource resource)
{
    return std::array{Field::Gpu, Field::Cpu, Field::MemoryMB}.at(size_t(resource));
}

/// Without a type, hived counts in the smallest amount that any SKU has of each resource.
Sku smallestOf(const Skus &skus)
{
    Resources size = skus.first().size;
    for (const Sku &sku : skus)
        size = size - (size - sku.size);
    return {skuNames(skus).join(u'/'), size};
}

/// Asks one question after another, and stops at the first that settles the verdict.
class Judge
{
public:
    Judge(const Job &job, const Capacity &capacity, qsizetype jobIndex);

    Fit verdict();
    Resources demand() const;

private:
    std::optional<Fit> checkQueue() const;
    std::optional<Fit> roundToSkus();
    std::optional<Fit> checkMachineSize() const;
    std::optional<Fit> checkTotal() const;
    std::optional<Fit> checkFree() const;
    std::optional<Fit> checkDoubts() const;
    QString doubtAboutKind(const Claim &claim) const;
    QString doubtAboutSize(const Claim &claim) const;

    std::optional<Resource> shortfall(const Resources &room) const;
    QString shortfallText(const Resources &room, const QString &pattern) const;
    std::pair<Resources, Resources> withoutGpuSkus(const Resources &room) const;
    bool packsOnto(double Machine::*gpus) const;
    double most(double Machine::*gpus) const;
    static std::optional<Fix> split(const Claim &claim, double machineGpus);
    QString place() const;

    const Job &m_job;
    const Capacity &m_capacity;
    qsizetype m_jobIndex;
    const Queue *m_queue;
    Skus m_skus;
    QList<Claim> m_claims;
};

Judge::Judge(const Job &job, const Capacity &capacity, qsizetype jobIndex)
    : m_job(job)
    , m_capacity(capacity)
    , m_jobIndex(jobIndex)
    , m_queue(capacity.queueOf(job))
    , m_skus(capacity.skusFor(job))
{
    for (const Role &role : job.roles) {
        m_claims.append({&role,
                         {Field::Gpu, m_claims.size(), {}, jobIndex},
                         double(std::max<qint64>(role.taskCount(), 0)),
                         Resources::of(role)});
    }
}

Fit Judge::verdict()
{
    if (!m_capacity.updated.isValid())
        return {Verdict::Unknown, m_capacity.problem};
    if (m_claims.isEmpty())
        return {Verdict::Unknown, Tr::tr("The job has no roles.")};
    std::optional<Fit> fit = checkQueue();
    fit = fit ? fit : roundToSkus();
    fit = fit ? fit : checkMachineSize();
    fit = fit ? fit : checkTotal();
    if (!fit && !m_capacity.problem.isEmpty())
        return {Verdict::Unknown, m_capacity.problem};
    fit = fit ? fit : checkFree();
    fit = fit ? fit : checkDoubts();
    if (fit)
        return *fit;

    if (demand() == Resources())
        return {Verdict::FitsNow, Tr::tr("It names no resources.")};
    const Resource shown = demand().gpu > 0      ? Resource::Gpu
                           : m_capacity.reserves ? Resource::Cpu
                                                 : Resource::Memory;
    return {Verdict::FitsNow,
            Tr::tr("It needs %1, and %2 has %3 of %4 free.")
                .arg(demand().describe(shown), place(), amountText(m_queue->free()[shown]),
                     amountText(m_queue->total[shown]))};
}

Resources Judge::demand() const
{
    Resources sum;
    for (const Claim &claim : m_claims)
        sum = sum + claim.each * claim.count;
    return sum;
}

QString Judge::place() const
{
    return m_capacity.reserves ? u"\"%1\""_s.arg(m_queue->name) : m_queue->name;
}

std::optional<Fit> Judge::checkQueue() const
{
    if (m_queue)
        return std::nullopt;
    const FieldRef field{.field = Field::Queue, .job = m_jobIndex};
    if (m_capacity.queues.isEmpty())
        return Fit{Verdict::NeverFits,
                   Tr::tr("You have no virtual cluster. Ask an administrator for one."),
                   {},
                   field};
    const QStringList names = m_capacity.queueNames();
    return Fit{
        Verdict::NeverFits,
        Tr::tr("The virtual cluster \"%1\" is not among yours: %2.")
            .arg(m_job.queue.isEmpty() ? m_capacity.defaultQueue : m_job.queue, names.join(u", ")),
        Fix{Tr::tr("Use %1").arg(names.first()), {{{field, names.first()}}}}, field};
}

std::optional<Fit> Judge::roundToSkus()
{
    if (m_skus.isEmpty())
        return std::nullopt;
    for (Claim &claim : m_claims) {
        const QString &type = claim.role->skuType;
        const std::optional<Sku> sku = type.isEmpty() ? smallestOf(m_skus) : findSku(m_skus, type);
        const Result<Grant> grant =
            sku ? Grant::of(claim.each, *sku)
                : fail("sku"_L1, Tr::tr("%1 has no SKU %2, only %3.")
                                     .arg(place(), type, skuNames(m_skus).join(u", ")));
        if (!grant) {
            const QString cause =
                type.isEmpty() && m_skus.size() > 1
                    ? Tr::tr("It names no SKU type, and not all SKUs of %1 have what it asks for.")
                          .arg(place())
                    : grant.error().message;
            return Fit{Verdict::NeverFits, Tr::tr("Role %1: %2").arg(claim.role->name, cause),
                       Sizing::of(*claim.role, claim.where, m_skus).fix,
                       claim.field(type.isEmpty() ? Field::Gpu : Field::SkuType)};
        }
        claim.grant = *grant;
        claim.each = grant->granted();
    }
    return std::nullopt;
}

double Judge::most(double Machine::*gpus) const
{
    return std::ranges::max(m_capacity.machines, {}, gpus).*gpus;
}

/// The fewest equal parts that a machine can hold.
std::optional<Fix> Judge::split(const Claim &claim, double machineGpus)
{
    const double unit = claim.grant ? claim.grant->sku.size.gpu : 1;
    auto units = qint64(std::min(machineGpus / unit, 1024.0));
    while (units > 0 && std::fmod(claim.each.gpu / unit, double(units)) != 0)
        --units;
    if (units == 0)
        return std::nullopt;
    const double gpus = double(units) * unit;
    const double parts = claim.each.gpu / gpus;
    SetFields edit = claim.grant && !claim.role->skuType.isEmpty()
                         ? skuEdits(claim.where, claim.grant->sku, double(units))
                         : resourceEdits(claim.where, {gpus, std::ceil(claim.each.cpu / parts),
                                                       std::ceil(claim.each.memoryMB / parts)});
    edit.edits.append({claim.field(Field::Instances), amountText(claim.count * parts)});
    return Fix{Tr::tr("Use %1 × %2")
                   .arg(amountText(claim.count * parts), Resources{gpus}.describe(Resource::Gpu)),
               edit};
}

std::optional<Fit> Judge::checkMachineSize() const
{
    for (const Claim &claim : m_claims) {
        const auto tooLarge = [&](Resource resource, const QString &limit,
                                  const std::optional<Fix> &fix = {}) {
            return Fit{Verdict::NeverFits,
                       Tr::tr("Each instance of %1 needs %2, and %3.")
                           .arg(claim.role->name, claim.each.describe(resource), limit),
                       fix, claim.field(fieldOf(resource))};
        };
        if (!m_capacity.machines.isEmpty() && claim.each.gpu > most(&Machine::gpus)) {
            Fit fit =
                tooLarge(Resource::Gpu,
                         Tr::tr("the largest node has %1").arg(amountText(most(&Machine::gpus))),
                         split(claim, most(&Machine::gpus)));
            if (m_job.isGang && !m_job.isOpportunistic && shortfall(m_queue->total))
                fit.reason += u' '
                              + shortfallText(m_queue->total,
                                              Tr::tr("Even split, it needs %1, and %2 has %3."));
            return fit;
        }
        if (const auto over = claim.each.exceeds(m_queue->total); over && !m_job.isOpportunistic)
            return tooLarge(*over,
                            Tr::tr("%1 has %2").arg(place(), amountText(m_queue->total[*over])));
    }
    return std::nullopt;
}

/// A queue tells only its sums. With one GPU SKU, what that leaves belongs to the others.
/// Returns the demand for those others, and their part of `room`.
std::pair<Resources, Resources> Judge::withoutGpuSkus(const Resources &room) const
{
    Skus gpuSkus = m_queue->skus;
    gpuSkus.removeIf([](const Sku &sku) { return sku.size.gpu == 0; });
    if (gpuSkus.size() != 1)
        return {};
    Resources wanted;
    for (const Claim &claim : m_claims) {
        if (claim.each.gpu == 0 && !claim.role->skuType.isEmpty())
            wanted = wanted + claim.each * claim.count;
    }
    return {wanted, room - gpuSkus.first().size * (room.gpu / gpuSkus.first().size.gpu)};
}

std::optional<Resource> Judge::shortfall(const Resources &room) const
{
    const auto [wanted, left] = withoutGpuSkus(room);
    const std::optional<Resource> over = demand().exceeds(room);
    return over ? over : wanted.exceeds(left);
}

/// `pattern` takes what is needed, the queue, and what there is.
QString Judge::shortfallText(const Resources &room, const QString &pattern) const
{
    const Resource over = *shortfall(room);
    if (demand().exceeds(room))
        return pattern.arg(demand().describe(over), place(), amountText(room[over]));
    const auto [wanted, left] = withoutGpuSkus(room);
    return pattern.arg(Tr::tr("%1 in SKUs without GPUs").arg(wanted.describe(over)), place(),
                       amountText(left[over]));
}

/// Counts in units of each task size. That never refuses what fits, and is exact when the sizes
/// divide each other, as 1, 2, 4 and 8 do.
bool Judge::packsOnto(double Machine::*gpus) const
{
    std::map<double, double> tasksBySize;
    for (const Claim &claim : m_claims)
        tasksBySize[claim.each.gpu] += claim.count;
    tasksBySize.erase(0);
    return m_capacity.machines.isEmpty() || std::ranges::all_of(tasksBySize, [&](const auto &unit) {
               double places = 0;
               for (const Machine &machine : m_capacity.machines)
                   places += std::floor(machine.*gpus / unit.first);
               for (const auto &[size, count] : tasksBySize)
                   places -= count * std::floor(size / unit.first);
               return places >= 0;
           });
}

std::optional<Fit> Judge::checkTotal() const
{
    if (!m_job.isGang)
        return std::nullopt;
    const FieldRef instances =
        std::ranges::max(m_claims, {}, &Claim::count).field(Field::Instances);
    if (shortfall(m_queue->total) && !m_job.isOpportunistic)
        return Fit{Verdict::NeverFits,
                   shortfallText(m_queue->total, Tr::tr("It needs %1 at once, and %2 has %3.")),
                   {},
                   instances};
    if (!packsOnto(&Machine::gpus))
        return Fit{Verdict::NeverFits,
                   Tr::tr("It needs %1 at once, and its instances cannot be laid out on %2 nodes "
                          "of up to %3 GPUs.")
                       .arg(demand().describe(Resource::Gpu))
                       .arg(m_capacity.machines.size())
                       .arg(most(&Machine::gpus)),
                   {},
                   instances};
    return std::nullopt;
}

std::optional<Fit> Judge::checkFree() const
{
    const QString turns =
        m_job.isGang ? QString() : u' ' + Tr::tr("Its tasks start as room appears.");
    const bool hasRoomOnMachines = packsOnto(&Machine::freeGpus);
    if (shortfall(m_queue->free())) {
        const QString words =
            shortfallText(m_queue->free(), Tr::tr("It needs %1, and %2 has %3 free."));
        if (m_job.isOpportunistic && hasRoomOnMachines)
            return Fit{Verdict::Unknown, words + u' ' + Tr::tr("It may borrow the rest.")};
        return Fit{Verdict::MustWait, words + turns};
    }
    if (!hasRoomOnMachines)
        return Fit{
            Verdict::MustWait,
            Tr::tr("It needs %1, and the free ones are scattered: no node has more than %2.")
                    .arg(demand().describe(Resource::Gpu), amountText(most(&Machine::freeGpus)))
                + turns};
    return std::nullopt;
}

std::optional<Fit> Judge::checkDoubts() const
{
    for (const Claim &claim : m_claims) {
        for (const QString &doubt : {doubtAboutKind(claim), doubtAboutSize(claim)}) {
            if (!doubt.isEmpty() && m_capacity.reserves)
                return Fit{
                    Verdict::Unknown,
                    Tr::tr("%1 has room for %2, but %3.").arg(place(), demand().describe(), doubt)};
        }
    }
    return std::nullopt;
}

QString Judge::doubtAboutKind(const Claim &claim) const
{
    if (claim.role->isPinned && claim.grant)
        return Tr::tr("does not tell of pinned cells");
    const auto alike = std::ranges::count_if(
        m_queue->skus, [&](const Sku &sku) { return (sku.size.gpu > 0) == (claim.each.gpu > 0); });
    if (alike > 1 && !claim.role->skuType.isEmpty())
        return Tr::tr("does not tell how much of it is of the SKU %1").arg(claim.role->skuType);
    return {};
}

QString Judge::doubtAboutSize(const Claim &claim) const
{
    const auto doubt = [&](Resource resource) {
        return Tr::tr("does not tell whether one of its nodes has %1")
            .arg(claim.each.describe(resource));
    };
    const QList<Machine> &machines = m_capacity.machines;
    if (machines.isEmpty())
        return claim.each.gpu > 1 ? doubt(Resource::Gpu) : QString();

    // The large nodes may all belong to other queues.
    double freeOnSmallNodes = 0;
    for (const Machine &machine : machines)
        freeOnSmallNodes += machine.gpus < claim.each.gpu ? machine.freeGpus : 0;
    if (claim.grant && claim.each.gpu > 0)
        return m_queue->free().gpu - freeOnSmallNodes < claim.each.gpu * claim.count
                   ? doubt(Resource::Gpu)
                   : QString();
    if (claim.grant && claim.grant->count <= 1)
        return {};

    Resources average = m_queue->total * (1.0 / double(machines.size()));
    average.gpu = claim.each.gpu;
    const std::optional<Resource> over = claim.each.exceeds(average);
    return over ? doubt(*over) : QString();
}

/// A service starts machines as they are needed, and does not say how soon.
Fit fitOnMachineType(const Job &job, const Capacity &capacity, qsizetype jobIndex)
{
    const FieldRef field{.field = Field::RentedMachine, .job = jobIndex};
    const MachineType *type = MachineType::find(*capacity.machineTypes, job.machineType);
    if (!capacity.problem.isEmpty() || !capacity.blindSpot.isEmpty())
        return {Verdict::Unknown,
                capacity.problem.isEmpty() ? capacity.blindSpot : capacity.problem};
    if (job.machineType.isEmpty())
        return {Verdict::Unknown, Tr::tr("It runs in the project's usual environment.")};
    if (!type || !type->isEnabled)
        return {Verdict::NeverFits,
                (type ? Tr::tr("The environment %1 is disabled.")
                      : Tr::tr("You have no environment %1."))
                    .arg(job.machineType),
                {},
                field};
    if (job.roles.value(0).gpu > 0 && type->gpus.isEmpty())
        return {Verdict::NeverFits,
                Tr::tr("It asks for a GPU, and %1 has none.").arg(type->name),
                {},
                field};
    return {
        Verdict::FitsNow,
        Tr::tr("%1 has %2. A machine may have to start first.").arg(type->name, type->describe())};
}

} // namespace

QString verdictName(Verdict verdict)
{
    return std::array{u"fits-now"_s, u"must-wait"_s, u"never-fits"_s, u"unknown"_s}.at(
        size_t(verdict));
}

Fit Fit::of(const Job &job, const Capacity &capacity, qsizetype jobIndex)
{
    if (capacity.machineTypes)
        return fitOnMachineType(job, capacity, jobIndex);
    if (capacity.nodes)
        return fitOnNodes(job, capacity, jobIndex);
    Judge judge(job, capacity, jobIndex);
    Fit fit = judge.verdict();
    fit.demand = judge.demand();
    fit.startsAnyway = !capacity.reserves
                       && (fit.verdict == Verdict::NeverFits || fit.verdict == Verdict::MustWait);
    if (fit.startsAnyway)
        fit.reason += u' ' + Tr::tr("Nothing is reserved here, so it would start anyway.");
    return fit;
}

QString Fit::describe() const
{
    const std::array words{Tr::tr("Fits now"), Tr::tr("Must wait"), Tr::tr("Never fits"),
                           Tr::tr("Unknown")};
    return Tr::tr("%1: %2").arg(startsAnyway ? Tr::tr("Short of room") : words.at(size_t(verdict)),
                                reason);
}

} // namespace jobsmith
