#pragma once

#include "job/Fit.h"
#include "targets/Target.h"
#include "ui/editor/EditorContext.h"

#include <QTimer>
#include <QWidget>

class QPushButton;

namespace jobsmith {

class IconLabel;
class Label;
class UsageBars;

/// Says whether a document's job will start, and keeps the target's figures fresh while in view.
class FitBar : public QWidget
{
    Q_OBJECT

public:
    explicit FitBar(EditorContext &context);

    /// Must be called before the bar is shown.
    void setTarget(Target &target);

signals:
    void fixWanted(const jobsmith::JobEdit &edit);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void refresh();
    void showFit();
    void act();

    EditorContext &m_context;
    Target *m_target = nullptr;
    std::unique_ptr<QObject> m_link; ///< The context of all that concerns the current target.
    QTimer m_timer;
    net::Backoff m_pauses;
    bool m_isAsking = false;
    bool m_needsSignIn = false;
    std::optional<Fix> m_fix;
    IconLabel *m_sign;
    Label *m_verdict;
    QPushButton *m_action;
    UsageBars *m_bars;
};

} // namespace jobsmith
