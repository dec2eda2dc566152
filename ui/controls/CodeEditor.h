#pragma once

#include "job/Diagnostic.h"

#include <Qsci/qsciscintilla.h>

namespace jobsmith {

/// QScintilla in the theme's colours, as a view of text that lives elsewhere. It keeps no undo
/// history of its own. Its offsets are bytes of UTF-8, like those of job text.
///
/// Tab moves on to the next control until the user types or clicks here, and again after Escape.
class CodeEditor : public QsciScintilla
{
    Q_OBJECT

public:
    enum class Language { Yaml, Shell };

    CodeEditor(Language language, const QString &accessibleName);

    QByteArray content() const;
    /// Replaces only what differs, so caret, selection and scroll position stay with their text.
    void showContent(const QByteArray &text);
    /// Shows another text altogether, from its top.
    void resetContent(const QByteArray &text);

    void markProblems(const QList<Diagnostic> &diagnostics);
    /// Selects `range`, scrolls to it and takes the focus.
    void reveal(TextRange range);

signals:
    /// By the user only.
    void edited();
    /// The user has left, or moved on to another place or line.
    void editingPaused();

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    bool focusNextPrevChild(bool next) override;
    bool canInsertFromMimeData(const QMimeData *source) const override;

private:
    long send(unsigned message, qsizetype first = 0, qsizetype second = 0) const;
    void releaseWindowShortcuts();
    void recolor();
    void fitLineNumbers();

    Language m_language;
    qsizetype m_lineNumberDigits = 0;
    bool m_isSyncing = false;
    bool m_takesTab = false;
};

} // namespace jobsmith
