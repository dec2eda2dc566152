#pragma once

class QAction;
class QWidget;

namespace jobsmith {

/// What the user can ask for. One action serves the menu, its shortcut and any buttons.
struct Actions
{
    /// The window owns them.
    explicit Actions(QWidget *window);

    QAction *newSingle, *newDistributed, *open;
    QAction *save, *saveAs, *exportCopy, *closeTab, *quit;
    QAction *undo, *redo;
    QAction *showHome, *showEditor, *showJobs, *showTargets;
    QAction *showForm, *showYaml, *showSplit, *nextTab, *previousTab;
    QAction *preview, *submit, *helloWorld, *addCluster;
};

} // namespace jobsmith
