#pragma once

#include "document/JobDocument.h"
#include "targets/Target.h"

#include <QWidget>

class QButtonGroup;
class QSplitter;

namespace jobsmith {

class Banner;
class Card;
class JobForm;
class ProblemList;
class Prompts;
class SubmitBar;
class YamlPane;

/// One tab of the editor: a document, which it owns, as form, as text or as both.
class DocumentView : public QWidget
{
    Q_OBJECT

public:
    enum class Mode { Form, Yaml, Split };

    DocumentView(std::unique_ptr<JobDocument> document, Target &target, Prompts &prompts);
    ~DocumentView() override;

    JobDocument &document() const { return *m_document; }
    SubmitBar &submitBar() const { return *m_submitBar; }
    Banner &banner() const { return *m_banner; }

    void setMode(Mode mode);
    /// Offers to load the file from disk or to overwrite it, if the two are in conflict.
    void showDiskState();
    /// With a way to its place in the text, if it has one.
    void showError(const Error &error);

private:
    QLayout *makeHeader(const Target &target);
    Mode mode() const;
    void showInText(TextRange range);
    void showProblem(const Diagnostic &diagnostic);
    void followDocument();
    void holdSubmitIfUnfinished();

    std::unique_ptr<JobDocument> m_document;
    QButtonGroup *m_modes;
    Banner *m_banner;
    Banner *m_diskBanner;
    Banner *m_staleBanner;
    QSplitter *m_splitter;
    JobForm *m_form;
    YamlPane *m_yaml;
    ProblemList *m_problems;
    Card *m_problemFrame;
    SubmitBar *m_submitBar;
};

} // namespace jobsmith
