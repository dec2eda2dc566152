#include "ui/form/JobForm.h"

#include "ui/controls/Card.h"
#include "ui/controls/IconButton.h"
#include "ui/controls/Label.h"
#include "ui/form/FieldEditor.h"
#include "ui/form/FieldGrid.h"
#include "ui/form/RoleTabs.h"

#include <QBoxLayout>
#include <QScopedValueRollback>

namespace jobsmith {

JobForm::JobForm(JobDocument &document)
    : m_document(document)
    , m_roleTabs(new RoleTabs)
{
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    layout->addWidget(makeJobCard());
    layout->addWidget(makeRoleCard(), 1);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(18 * fontMetrics().height());
    setFocusPolicy(Qt::NoFocus);

    connect(&document, &JobDocument::textChanged, this, [this] {
        m_mark.reset();
        if (!m_beingApplied)
            followDocument();
    });
    connect(m_roleTabs, &QTabBar::currentChanged, this, &JobForm::showRole);
    followDocument();
}

QWidget *JobForm::makeJobCard()
{
    auto *card = new Card;
    QVBoxLayout *layout = card->makeLayout();
    layout->addWidget(Label::heading(tr("Job information")));
    layout->addWidget(makeGrid({Field::Name, Field::Queue, Field::Retries}));
    return card;
}

QWidget *JobForm::makeRoleCard()
{
    QToolButton *addRole = iconButton("plus"_L1, tr("Add role"));
    m_removeRole = iconButton("trash"_L1, tr("Remove role"));
    connect(addRole, &QToolButton::clicked, this, [this] { applyStep(AddRole()); });
    connect(m_removeRole, &QToolButton::clicked, this,
            [this] { applyStep(RemoveRole{m_roleTabs->currentIndex()}); });

    auto *card = new Card;
    QVBoxLayout *layout = card->makeLayout();
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(Label::heading(tr("Task roles")));
    header->addSpacing(spacing);
    header->addWidget(m_roleTabs);
    header->addWidget(addRole);
    header->addStretch(1);
    header->addWidget(m_removeRole);

    m_roleFields = new QWidget;
    auto *fields = new QVBoxLayout(m_roleFields);
    fields->setContentsMargins({});
    fields->addWidget(makeGrid({Field::RoleName, Field::Image, Field::Instances}));
    m_resources =
        new ResourcePicker(makeEditors({Field::Gpu, Field::Cpu, Field::MemoryMB, Field::SkuCount}));
    connect(m_resources, &ResourcePicker::editWanted, this, &JobForm::applyStep);
    fields->addWidget(m_resources);
    for (QWidget *commands : makeEditors({Field::Commands}))
        fields->addWidget(commands, 1);
    layout->addWidget(m_roleFields, 1);
    layout->addStretch();
    return card;
}

QWidget *JobForm::makeGrid(std::initializer_list<Field> fields)
{
    const QList<FieldEditor *> editors = makeEditors(fields);
    return new FieldGrid({editors.begin(), editors.end()});
}

QList<FieldEditor *> JobForm::makeEditors(std::initializer_list<Field> fields)
{
    QList<FieldEditor *> made;
    for (const FieldSpec &spec : m_document.file().format().fields()) {
        if (std::ranges::count(fields, spec.field) == 0)
            continue;
        auto *editor = new FieldEditor(spec);
        connect(editor, &FieldEditor::edited, this, [this, editor] { applyEdit(*editor); });
        connect(editor, &FieldEditor::left, &m_document, &JobDocument::endUndoStep);
        m_editors.append(editor);
        made.append(editor);
    }
    return made;
}

FieldRef JobForm::refOf(const FieldEditor &editor) const
{
    return {editor.field(), belongsToRole(editor.field()) ? m_roleTabs->currentIndex() : 0};
}

QString JobForm::textOf(const FieldEditor &editor) const
{
    return editor.field() == Field::SkuCount ? m_resources->skuCountText()
                                             : m_document.lastReadable().fieldText(refOf(editor));
}

void JobForm::setOffer(const QStringList &queues, const ResourcePicker::Offer &resources)
{
    for (FieldEditor *editor : std::as_const(m_editors)) {
        if (editor->field() == Field::Queue)
            editor->setChoices(queues);
    }
    if (std::exchange(m_offer, resources) != resources && !m_beingApplied)
        followDocument();
}

void JobForm::markField(const FieldRef &field, const QString &message)
{
    m_mark = {field, message};
    showProblems();
}

bool JobForm::focusField(const FieldRef &field)
{
    if (belongsToRole(field.field))
        m_roleTabs->setCurrentIndex(int(field.role));
    if (field.field == Field::SkuType) {
        m_resources->setFocus();
        ensureWidgetVisible(m_resources);
        return true;
    }
    const auto editor = std::ranges::find(m_editors, field.field, &FieldEditor::field);
    if (editor == m_editors.end())
        return false;
    if (!(*editor)->isVisibleTo(this) || !(*editor)->isEnabledTo(widget()))
        m_resources->showCustom();
    (*editor)->setFocus();
    ensureWidgetVisible(*editor);
    return true;
}

void JobForm::applyEdit(FieldEditor &editor)
{
    const QScopedValueRollback applying(m_beingApplied, &editor);
    const Result<> applied =
        m_resources->editFor({refOf(editor), editor.text()}).and_then([this](const JobEdit &edit) {
            return m_document.apply(edit);
        });
    followDocument(); // Even if the text is the same: another field may show refused input.
    if (applied)
        return;
    setRefusal(Refusal{refOf(editor), applied.error().message});
    if (applied.error().code == "edit-shared"_L1 || applied.error().code == "edit-unsafe"_L1)
        emit editRefused(applied.error());
}

void JobForm::applyStep(const JobEdit &edit)
{
    if (const Result<> applied = m_document.applyAsStep(edit); !applied)
        emit editRefused(applied.error());
    else if (std::holds_alternative<AddRole>(edit))
        focusField({Field::RoleName, m_roleTabs->count() - 1});
}

void JobForm::followDocument()
{
    const JobFile &file = m_document.lastReadable();
    m_roleTabs->showRoles(file);
    m_roleFields->setVisible(m_roleTabs->count() > 0);
    m_removeRole->setEnabled(m_roleTabs->count() > 1);
    widget()->setEnabled(m_document.file().isReadable());
    showResources();
    for (FieldEditor *editor : std::as_const(m_editors)) {
        if (editor != m_beingApplied)
            editor->showText(textOf(*editor));
    }
    setRefusal(std::nullopt);
}

void JobForm::showResources()
{
    const int role = m_roleTabs->currentIndex();
    m_resources->showRole(m_document.lastReadable().jobs().value(0).roles.value(role),
                          {Field::SkuType, role}, m_offer);
}

void JobForm::showRole()
{
    for (FieldEditor *editor : std::as_const(m_editors)) {
        if (belongsToRole(editor->field()))
            editor->resetText(textOf(*editor));
    }
    followDocument();
}

void JobForm::setRefusal(const std::optional<Refusal> &refusal)
{
    const bool hasChanged = refusal.has_value() != m_refusal.has_value();
    m_refusal = refusal;
    showProblems();
    if (hasChanged)
        emit refusedInputChanged();
}

void JobForm::showProblems()
{
    for (FieldEditor *editor : std::as_const(m_editors)) {
        const FieldRef field = refOf(*editor);
        const Diagnostic *worst = nullptr;
        for (const Diagnostic &diagnostic : m_document.lastReadable().diagnostics()) {
            if (diagnostic.field == field && (!worst || diagnostic.severity < worst->severity))
                worst = &diagnostic;
        }
        if (m_refusal && m_refusal->field == field)
            editor->showProblem(Severity::Error, m_refusal->message);
        else if (m_mark && m_mark->field == field)
            editor->showProblem(Severity::Error, m_mark->message);
        else if (worst)
            editor->showProblem(worst->severity, worst->message);
        else
            editor->clearProblem();
    }
}

} // namespace jobsmith
