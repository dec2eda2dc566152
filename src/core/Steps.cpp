#include "core/Steps.h"

#include <memory>

namespace jobsmith {
namespace {

struct Sequence
{
    QList<Step> steps;
    Callback<> done;
    qsizetype next = 0;
    bool isInStep = false; ///< The call that started the present step has not returned yet.
    bool hasEndedAtOnce = false;
};

void proceed(const std::shared_ptr<Sequence> &sequence)
{
    if (sequence->isInStep) {
        sequence->hasEndedAtOnce = true;
        return;
    }
    do {
        if (sequence->next == sequence->steps.size())
            return sequence->done({});
        sequence->isInStep = true;
        sequence->steps.at(sequence->next++)([sequence](const Result<> &result) {
            if (result)
                proceed(sequence);
            else
                sequence->done(result);
        });
        sequence->isInStep = false;
    } while (std::exchange(sequence->hasEndedAtOnce, false));
}

} // namespace

void inSequence(const QList<Step> &steps, const Callback<> &done)
{
    proceed(std::make_shared<Sequence>(Sequence{steps, done}));
}

void inParallel(const QList<Step> &steps, int width, const Callback<> &done)
{
    struct Shared
    {
        QList<Step> waiting;
        int lanes;
        Result<> outcome = {};
    };
    const auto shared = std::make_shared<Shared>(Shared{steps, width});
    const Step takeNext = [shared](const Callback<> &next) {
        if (shared->waiting.isEmpty())
            next({});
        else
            shared->waiting.takeFirst()(next);
    };
    for (int lane = 0; lane < width; ++lane) {
        inSequence(QList<Step>(steps.size(), takeNext), [shared, done](const Result<> &ended) {
            if (!ended && shared->outcome) {
                shared->outcome = ended;
                shared->waiting.clear();
            }
            if (--shared->lanes == 0)
                done(shared->outcome);
        });
    }
}

} // namespace jobsmith
