#pragma once

#include "formats/Assistant.h"

#include <QObject>
#include <QPointer>

class QTreeWidget;
class QKeyEvent;

namespace jobsmith {

class CodeEditor;

/// Gives an editor, whose child it is, a list of completions and help under the mouse.
///
/// The list comes as the user types, or on Ctrl+Space. F1 shows the help at the caret.
class CodeHelp : public QObject
{
    Q_OBJECT

public:
    using Proposer =
        std::function<Proposals(std::string_view text, qsizetype caret, Assistant::Initiative)>;
    using Explainer = std::function<QString(std::string_view text, qsizetype offset)>;

    CodeHelp(CodeEditor &editor, Proposer propose, Explainer explain);
    ~CodeHelp() override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool isOpen() const;
    bool takeKey(const QKeyEvent &key);
    void propose(Assistant::Initiative initiative);
    void makeList();
    void placeList();
    void accept();
    void close();
    void explain(qsizetype offset);

    CodeEditor &m_editor;
    Proposer m_propose;
    Explainer m_explain;
    Proposals m_proposals;
    Assistant::Initiative m_initiative = Assistant::Initiative::Typing;
    QPointer<QWidget> m_frame; ///< A child of the window, so that the editor does not cut it off.
    QTreeWidget *m_list = nullptr;
};

} // namespace jobsmith
