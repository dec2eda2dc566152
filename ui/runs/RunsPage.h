#pragma once

#include "runs/RunTracker.h"
#include "targets/Workspace.h"

#include <QWidget>

class QStackedWidget;
class QTreeView;

namespace jobsmith {

struct Actions;
class RunDetail;
class RunsModel;

/// The Jobs page: the history of runs above the detail of the chosen one.
class RunsPage : public QWidget
{
    Q_OBJECT

public:
    RunsPage(Workspace &workspace, const Actions &actions);

    void selectRun(const QString &runId);

private:
    QWidget *makeTable();
    void merge(const QList<Run> &runs);
    void showCurrent();

    RunTracker *m_tracker;
    RunsModel *m_model;
    QStackedWidget *m_emptyOrFilled;
    QTreeView *m_table;
    RunDetail *m_detail;
};

} // namespace jobsmith
