#pragma once

#include "document/JobDocument.h"
#include "settings/Preferences.h"
#include "targets/Workspace.h"

#include <QWidget>

class QButtonGroup;
class QSplitter;

namespace jobsmith {

class Banner;
class Card;
class FitBar;
class JobForm;
class ProblemList;
class Prompts;
class SubmitBar;
class TargetBox;
class YamlPane;

/// One tab of the editor: a document, which it owns, as form, as text or as both.
class DocumentView : public QWidget
{
    Q_OBJECT

public:
    enum class Mode { Form, Yaml, Split };

    DocumentView(std::unique_ptr<JobDocument> document, Workspace &workspace,
                 Preferences &preferences, Prompts &prompts);
    ~DocumentView() override;

    JobDocument &document() const { return *m_document; }
    SubmitBar &submitBar() const { return *m_submitBar; }
    Banner &banner() const { return *m_banner; }

    void chooseTarget(const QString &id);
    void setMode(Mode mode);
    /// Offers to load the file from disk or to overwrite it, if the two are in conflict.
    void showDiskState();
    /// With a way to its field or its place in the text, if it has one.
    void showError(const Error &error);

private:
    QLayout *makeHeader();
    void followTarget();
    void showOffer();
    void applyFix(const JobEdit &edit);
    Mode mode() const;
    void showInText(TextRange range);
    void showProblem(const Diagnostic &diagnostic);
    void followDocument();
    void holdSubmitIfUnfinished();

    std::unique_ptr<JobDocument> m_document;
    Workspace &m_workspace;
    QMetaObject::Connection m_capacityLink;
    QButtonGroup *m_modes;
    TargetBox *m_target;
    Banner *m_banner;
    Banner *m_diskBanner;
    Banner *m_staleBanner;
    QSplitter *m_splitter;
    JobForm *m_form;
    YamlPane *m_yaml;
    ProblemList *m_problems;
    Card *m_problemFrame;
    FitBar *m_fitBar;
    SubmitBar *m_submitBar;
};

} // namespace jobsmith
