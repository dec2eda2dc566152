#pragma once

#include "core/Result.h"

#include <QPointer>
#include <QTimer>

namespace jobsmith {

/// The error of an operation that was cancelled, or that the user did not agree to.
constexpr auto cancelledCode = "cancelled"_L1;

/// Long work that can be watched and cancelled, such as a submit. It ends exactly once, never
/// before the call that starts or cancels it returns, and then deletes itself. It lives on the main
/// thread.
class Operation : public QObject
{
    Q_OBJECT

public:
    template <typename T>
    using Work = std::function<void(Operation &, const Callback<T> &)>;
    using CleanUp = std::function<void(QObject *context, const Callback<> &)>;

    /// Destroying `parent` abandons the work, with no clean-up and no call of `done`.
    template <typename T>
    static Operation *start(QObject *parent, const Work<T> &work, const Callback<T> &done)
    {
        auto *operation = new Operation(parent, [done](const Error &error) { done(fail(error)); });
        QTimer::singleShot(0, operation->context(), [operation, work, done] {
            work(*operation, [alive = QPointer(operation), done](const Result<T> &outcome) {
                if (alive && alive->m_stage < Stage::CleaningUp)
                    alive->end([&] { done(outcome); });
            });
        });
        return operation;
    }

    QString progress() const { return m_progress; }
    bool canCancel() const { return m_stage == Stage::Cancellable; }
    /// Whether it has made nothing yet that abandoning it would leave behind.
    bool canBeAbandoned() const { return canCancel() && m_cleanUps.isEmpty(); }
    /// Drops the work, runs the clean-ups, and ends with `cancelledCode`. Past the point of no
    /// return it does nothing, and the work ends as it would have.
    void cancel();

    // The rest is for the work.

    /// The context for all of the work's requests and callbacks. Cancelling destroys it.
    QObject *context() const { return m_context; }
    void setProgress(const QString &text);
    /// Clean-ups run only after cancel(), the latest first.
    void addCleanUp(const CleanUp &cleanUp) { m_cleanUps.prepend(cleanUp); }
    void passPointOfNoReturn();

signals:
    /// progress() or canCancel() has changed.
    void changed();
    /// Follows the call of `done`.
    void ended();

private:
    enum class Stage { Cancellable, Committed, CleaningUp, Ended };

    Operation(QObject *parent, std::function<void(const Error &)> reportFailure);

    void end(const std::function<void()> &report);

    std::function<void(const Error &)> m_reportFailure;
    QObject *m_context;
    Stage m_stage = Stage::Cancellable;
    QString m_progress;
    QList<CleanUp> m_cleanUps;
};

} // namespace jobsmith
