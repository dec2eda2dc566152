#include "core/Operation.h"

#include "core/Steps.h"

namespace jobsmith {

Operation::Operation(QObject *parent, std::function<void(const Error &)> reportFailure)
    : QObject(parent)
    , m_reportFailure(std::move(reportFailure))
    , m_context(new QObject(this))
{
}

void Operation::cancel()
{
    if (!canCancel())
        return;
    m_stage = Stage::CleaningUp;
    delete std::exchange(m_context, nullptr);
    setProgress(tr("Cancelling…"));

    QList<Step> steps;
    for (const CleanUp &cleanUp : std::as_const(m_cleanUps)) {
        // A clean-up that fails must not keep the others from running.
        steps.append([this, cleanUp](const Callback<> &next) {
            cleanUp(this, [next](const Result<> &) { next({}); });
        });
    }
    QTimer::singleShot(0, this, [this, steps] {
        inSequence(steps, [this](const Result<> &) {
            end([this] { m_reportFailure({cancelledCode, tr("It was cancelled.")}); });
        });
    });
}

void Operation::setProgress(const QString &text)
{
    if (std::exchange(m_progress, text) != text)
        emit changed();
}

void Operation::passPointOfNoReturn()
{
    if (!canCancel())
        return;
    m_stage = Stage::Committed;
    emit changed();
}

void Operation::end(const std::function<void()> &report)
{
    m_stage = Stage::Ended;
    deleteLater();
    const QPointer alive(this);
    report();
    if (alive)
        emit ended();
}

} // namespace jobsmith
