#include "cli/Review.h"

#include "core/Tr.h"
#include "job/Fit.h"

namespace jobsmith::cli {

void tellOf(const Plan &plan)
{
    for (const QString &line : QStringList{plan.summary} + plan.notes)
        Session::tell(line);
    constexpr qsizetype mostListed = 50;
    for (const QString &file : plan.uploads.mid(0, mostListed))
        Session::tell("  "_L1 + oneLine(file));
    if (plan.uploads.size() > mostListed)
        Session::tell(
            Tr::tr("  and %1 more, which --dry-run lists").arg(plan.uploads.size() - mostListed));
}

Result<> review(const Session &session, const Plan &plan)
{
    if (plan.needsReview())
        tellOf(plan);
    if (plan.question.isEmpty() || session.hasConsent(oneLine(plan.question)))
        return {};
    return fail("no-consent"_L1,
                Tr::tr("Nothing was sent. --yes agrees to this: %1").arg(plan.question));
}

void warnOfFit(Session &session, Target &target, const Job &job, const std::function<void()> &next)
{
    if (&target == &session.workspace().defaultTarget())
        return next();
    const auto judge = [&session, &target, job, next](const Result<> &) {
        const Fit fit = Fit::of(job, target.capacity());
        if (fit.verdict == Verdict::NeverFits || fit.verdict == Verdict::MustWait)
            Session::warn(fit.describe());
        if (fit.verdict == Verdict::NeverFits
            && session.meetsObjection(Tr::tr("Submit it anyway?")))
            return session.finish(Exit::Failure);
        next();
    };
    // Fitting a template, or a first try under another name, has only just asked.
    if (target.capacity().problem.isEmpty())
        return judge({});
    target.refreshCapacity(&session, judge);
}

} // namespace jobsmith::cli
