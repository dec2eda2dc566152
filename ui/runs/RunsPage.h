#pragma once

#include "runs/RunTracker.h"
#include "targets/Workspace.h"

#include <QWidget>

class QPushButton;
class QStackedWidget;
class QTreeView;

namespace jobsmith {

struct Actions;
class ClusterContact;
class FilterBar;
class Label;
class Prompts;
class RunDetail;
class RunsFilter;
class RunsModel;

/// The Jobs page: the history of runs above the detail of the chosen one.
class RunsPage : public QWidget
{
    Q_OBJECT

public:
    RunsPage(Workspace &workspace, Prompts &prompts, const Actions &actions);

    void selectRun(const QString &runId);

signals:
    void cloned(const QByteArray &text, const QString &target);

private:
    QWidget *makeList();
    QWidget *makeTable();
    void merge(const QList<Run> &runs);
    void applyQuery();
    void showList();
    void showCurrent();

    Workspace &m_workspace;
    RunTracker *m_tracker;
    RunsModel *m_model;
    RunsFilter *m_filter;
    ClusterContact *m_contact;
    FilterBar *m_filterBar;
    Label *m_noMatch;
    QPushButton *m_more;
    QStackedWidget *m_emptyOrFilled;
    QTreeView *m_table;
    RunDetail *m_detail;
};

} // namespace jobsmith
