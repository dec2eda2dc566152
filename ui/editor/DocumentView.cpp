#include "ui/editor/DocumentView.h"

#include "formats/FieldPath.h"
#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/Label.h"
#include "ui/editor/FitBar.h"
#include "ui/editor/ProblemList.h"
#include "ui/editor/SubmitBar.h"
#include "ui/editor/YamlPane.h"
#include "ui/form/JobForm.h"
#include "ui/targets/TargetBox.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QSplitter>
#include <QToolButton>

namespace jobsmith {

DocumentView::DocumentView(std::unique_ptr<JobDocument> document, Workspace &workspace,
                           Preferences &preferences, Prompts &prompts)
    : m_document(std::move(document))
    , m_workspace(workspace)
    , m_modes(new QButtonGroup(this))
    , m_target(new TargetBox(workspace, preferences))
    , m_banner(new Banner(tr("Document message")))
    , m_diskBanner(new Banner(tr("Changed on disk")))
    , m_staleBanner(new Banner(tr("Form out of date")))
    , m_splitter(new QSplitter)
    , m_form(new JobForm(*m_document))
    , m_yaml(new YamlPane(*m_document))
    , m_problems(new ProblemList)
    , m_problemFrame(new Card(m_problems))
    , m_fitBar(new FitBar(*m_document))
    , m_submitBar(new SubmitBar(*m_document, prompts))
{
    m_splitter->addWidget(m_form);
    m_splitter->addWidget(m_yaml);
    m_splitter->setChildrenCollapsible(false);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, spacing, 0, 0);
    layout->addLayout(makeHeader());
    layout->addWidget(m_diskBanner);
    layout->addWidget(m_banner);
    layout->addWidget(m_staleBanner);
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_problemFrame);
    layout->addWidget(m_fitBar);
    layout->addWidget(m_submitBar);

    connect(m_document.get(), &JobDocument::textChanged, this, &DocumentView::followDocument);
    connect(m_document.get(), &JobDocument::textChanged, m_banner, &QWidget::hide);
    connect(m_document.get(), &JobDocument::fileStateChanged, this, &DocumentView::showDiskState);
    connect(m_form, &JobForm::editRefused, this, &DocumentView::showError);
    connect(m_form, &JobForm::refusedInputChanged, this, &DocumentView::holdSubmitIfUnfinished);
    connect(m_yaml, &YamlPane::editingChanged, this, &DocumentView::holdSubmitIfUnfinished);
    connect(m_problems, &ProblemList::problemChosen, this, &DocumentView::showProblem);
    connect(m_submitBar, &SubmitBar::failed, this, &DocumentView::showError);
    connect(m_submitBar, &SubmitBar::submitted, m_banner, &QWidget::hide);
    connect(m_fitBar, &FitBar::fixWanted, this, &DocumentView::applyFix);
    connect(m_target, &TargetBox::targetChanged, this, &DocumentView::followTarget);
    connect(&workspace, &Workspace::changed, this, &DocumentView::showOffer);

    followTarget();
    setMode(m_document->file().isReadable() ? Mode::Form : Mode::Yaml);
    if (!m_document->file().isReadable())
        showInText(m_document->file().firstError()->range);
    showDiskState();
}

DocumentView::~DocumentView()
{
    // These refer to the document, also when they lose the focus on their way out.
    delete m_splitter;
    delete m_fitBar;
    delete m_submitBar;
}

QLayout *DocumentView::makeHeader()
{
    auto *header = new QHBoxLayout;
    header->setSpacing(spacing / 2);
    for (const QString &caption : {tr("Form"), tr("YAML Config"), tr("Split")}) {
        auto *button = new QToolButton;
        button->setText(caption);
        button->setCheckable(true);
        button->setAutoRaise(true);
        m_modes->addButton(button, int(m_modes->buttons().size()));
        header->addWidget(button);
    }
    connect(m_modes, &QButtonGroup::idClicked, this, [this](int id) { setMode(Mode(id)); });
    header->addStretch();
    header->addWidget(new Label(tr("Target"), Tone::Muted));
    header->addSpacing(spacing / 2);
    header->addWidget(m_target);
    return header;
}

void DocumentView::chooseTarget(const QString &id)
{
    m_target->choose(id);
}

void DocumentView::followTarget()
{
    Target &target = m_target->target();
    disconnect(std::exchange(m_capacityLink, connect(&target, &Target::capacityChanged, this,
                                                     &DocumentView::showOffer)));
    m_banner->hide();
    m_submitBar->setTarget(target);
    m_fitBar->setTarget(target);
    showOffer();
}

void DocumentView::showOffer()
{
    const Capacity &capacity = m_target->target().capacity();
    m_form->setOffer(
        capacity.queueNames(),
        {m_workspace.skusFor(m_target->target(), m_document->lastReadable().jobs().value(0)),
         !capacity.skus.isEmpty()});
}

void DocumentView::applyFix(const JobEdit &edit)
{
    if (const Result<> applied = m_document->applyAsStep(edit); !applied)
        showError(applied.error());
}

DocumentView::Mode DocumentView::mode() const
{
    return Mode(m_modes->checkedId());
}

void DocumentView::setMode(Mode mode)
{
    const bool wasSplit = !m_form->isHidden() && !m_yaml->isHidden();
    m_modes->button(int(mode))->setChecked(true);
    m_form->setVisible(mode != Mode::Yaml);
    m_yaml->setVisible(mode != Mode::Form);
    if (mode == Mode::Split && !wasSplit)
        m_splitter->setSizes({width(), width()});
    setFocusProxy(mode == Mode::Yaml ? static_cast<QWidget *>(m_yaml) : m_modes->checkedButton());
    followDocument();
}

void DocumentView::showInText(TextRange range)
{
    if (mode() == Mode::Form)
        setMode(Mode::Split);
    m_yaml->startEditing();
    m_yaml->reveal(range);
}

void DocumentView::showProblem(const Diagnostic &diagnostic)
{
    if (mode() != Mode::Form || !diagnostic.field || !m_form->focusField(*diagnostic.field))
        showInText(diagnostic.range);
}

void DocumentView::showError(const Error &error)
{
    QList<Banner::Choice> choices;
    const Result<FieldRef> field = error.field.isEmpty() || !m_document->file().isReadable()
                                       ? fail(error)
                                       : parseFieldPath(m_document->file(), 0, error.field);
    if (field && !error.suggestion.isEmpty()) {
        choices.append({asCaption(tr("Submit as %1")
                                      .arg(fontMetrics().elidedText(error.suggestion,
                                                                    Qt::ElideMiddle, width() / 4))),
                        [this, edit = SetField{*field, error.suggestion}] {
                            applyFix(edit);
                            m_submitBar->submit();
                        }});
    }
    if (field) {
        m_form->markField(*field, error.message);
        const Diagnostic problem{.range = error.range.value_or(TextRange()), .field = *field};
        choices.append({tr("Go to the field"), [this, problem] { showProblem(problem); }});
    } else if (error.range) {
        choices.append({tr("Edit the text"), [this, range = *error.range] { showInText(range); }});
    }
    m_banner->say(Tone::Error, error.message, choices);
}

void DocumentView::showDiskState()
{
    if (!m_document->hasDiskConflict())
        return m_diskBanner->hide();
    const auto report = [this](const Result<> &done) {
        if (!done)
            showError(done.error());
    };
    m_diskBanner->say(Tone::Warning,
                      tr("Another program has changed or removed this file. Undo brings your text "
                         "back after a reload."),
                      {{tr("Reload"), [=, this] { report(m_document->reload()); }},
                       {tr("Overwrite"), [=, this] {
                            report(m_document->save(JobDocument::Conflict::Overwrite));
                        }}});
}

void DocumentView::followDocument()
{
    const JobFile &file = m_document->file();
    showOffer();
    m_problems->showProblems(file.diagnostics());
    m_problemFrame->setVisible(!file.diagnostics().isEmpty());
    if (file.isReadable() || mode() != Mode::Form)
        return m_staleBanner->hide();
    m_staleBanner->say(
        Tone::Warning,
        tr("The text is not valid YAML, so the form shows the last version that was."),
        {{tr("Go to error"), [this, range = file.firstError()->range] { showInText(range); }}});
}

void DocumentView::holdSubmitIfUnfinished()
{
    if (m_yaml->isEditing())
        m_submitBar->setWaitingFor(tr("Save or cancel the YAML edit"));
    else
        m_submitBar->setWaitingFor(m_form->hasRefusedInput() ? tr("Correct the marked field")
                                                             : QString());
}

} // namespace jobsmith
