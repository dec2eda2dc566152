#pragma once

#include "core/Splice.h"
#include "formats/Format.h"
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
    enum class Language { Yaml, Shell, Diff, Prose };
    enum class Mark {
        Field,
        Match,
        Secret, ///< Covers the text.
    };

    CodeEditor(Language language, const QString &accessibleName);

    /// For an editor of whole job files.
    void setSyntax(const Syntax &syntax);

    QByteArray content() const;
    /// Replaces only what differs, so caret, selection and scroll position stay with their text.
    void showContent(const QByteArray &text);
    /// Shows another text altogether, from its top.
    void resetContent(const QByteArray &text);

    qsizetype caret() const;
    TextRange selection() const;
    /// In the viewport. An offset is negative where there is no text.
    QRect rectOf(qsizetype offset) const;
    qsizetype offsetAt(QPoint point) const;
    QList<TextRange> findAll(const QString &wanted, Qt::CaseSensitivity sensitivity) const;

    // These four are edits of the user's.
    void typeOver(TextRange range, const QByteArray &text);
    /// At the caret if the user has put that somewhere, or else at the end. It takes the focus.
    void insertWord(const QByteArray &word);
    void applyAsStep(const Splices &splices);
    void toggleComment();

    /// With squiggles and signs in the margin.
    void markProblems(const QList<Diagnostic> &diagnostics);
    /// Tints `ranges`, in place of those that had this mark.
    void mark(Mark mark, const QList<TextRange> &ranges);
    void scrollTo(TextRange range);
    void select(TextRange range);
    /// Selects `range`, scrolls to it and takes the focus.
    void reveal(TextRange range);

signals:
    /// By the user only.
    void edited();
    void characterTyped(bool isDeletion);
    /// The user has left, or moved on to another place or line.
    void editingPaused();
    /// The text has changed from outside.
    void contentShown();
    /// The sign of a problem was clicked, on the line that starts at `offset`.
    void signClicked(qsizetype offset);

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
    void replace(const Splices &splices);
    void fill(int indicator, const QList<TextRange> &ranges);
    void breakLine();
    void releaseWindowShortcuts();
    void fitLineNumbers();

    Language m_language;
    qsizetype m_lineNumberDigits = 0;
    bool m_isSyncing = false;
    bool m_takesTab = false;
    bool m_hasPlacedCaret = false;
};

} // namespace jobsmith
