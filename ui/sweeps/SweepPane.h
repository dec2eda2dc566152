#pragma once

#include "sweeps/Sweeps.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace jobsmith {

class Banner;
class ComparePane;
class Label;
class Prompts;

/// One sweep: how far it has come, what can be done with it, and its runs compared.
class SweepPane : public QWidget
{
    Q_OBJECT

public:
    SweepPane(Workspace &workspace, Sweeps &sweeps, Prompts &prompts);

    void showSweep(const SweepProgress &progress);

signals:
    void runChosen(const QString &runId);
    /// The history has more on it than when it was shown.
    void outdated(const QString &sweepId);

private:
    Callback<> reporter();
    void setProblem(const QString &sweepId, const QString &message);

    Workspace &m_workspace;
    Sweep m_sweep;
    qsizetype m_unsent = 0;
    QHash<QString, QString> m_problems; ///< What hinders the sending of each sweep.
    QString m_said;
    Label *m_title;
    Label *m_facts;
    QProgressBar *m_bar;
    QPushButton *m_resume;
    QPushButton *m_resubmit;
    QPushButton *m_stop;
    Banner *m_message;
    ComparePane *m_comparison;
};

} // namespace jobsmith
