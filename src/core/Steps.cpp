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

} // namespace jobsmith
