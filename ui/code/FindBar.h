#pragma once

#include "core/Text.h"

#include <QWidget>

class QLineEdit;
class QToolButton;

namespace jobsmith {

class CodeEditor;
class Label;

/// Finds and replaces text in one editor. It is hidden until it is opened.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    enum class Purpose { Find, Replace };

    explicit FindBar(CodeEditor &editor);

    /// Starts from the editor's selection, if that lies within one line.
    void open(Purpose purpose);

signals:
    /// The editor has to be writable once this returns.
    void aboutToReplace();

protected:
    /// Tab goes from what to find straight to its replacement.
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *makeFindRow();
    QWidget *makeReplaceRow();
    void search();
    void goTo(qsizetype from, bool isBackwards = false);
    void showCount();
    void replaceOne();
    void replaceAll();

    CodeEditor &m_editor;
    QLineEdit *m_wanted;
    QToolButton *m_matchCase;
    Label *m_count;
    QLineEdit *m_replacement;
    QWidget *m_replaceRow = nullptr;
    QList<TextRange> m_matches;
};

} // namespace jobsmith
