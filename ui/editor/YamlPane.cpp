#include "ui/editor/YamlPane.h"

#include "ui/controls/Banner.h"
#include "ui/controls/Card.h"
#include "ui/controls/CodeEditor.h"
#include "ui/controls/FlatStyle.h"
#include "ui/controls/Label.h"

#include <QBoxLayout>
#include <QPushButton>

namespace jobsmith {

YamlPane::YamlPane(JobDocument &document)
    : m_document(document)
    , m_hint(Label::paragraph())
    , m_edit(new QPushButton(tr("Edit")))
    , m_save(new QPushButton(tr("Save")))
    , m_cancel(new QPushButton(tr("Cancel")))
    , m_warning(new Banner(tr("YAML warning")))
    , m_editor(new CodeEditor(CodeEditor::Language::Yaml, tr("YAML text")))
{
    FlatStyle::makePrimary(m_save);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto *header = new QHBoxLayout;
    layout->addLayout(header);
    header->addWidget(m_hint, 1);
    header->addWidget(m_edit);
    header->addWidget(m_cancel);
    header->addWidget(m_save);
    layout->addWidget(m_warning);
    layout->addWidget(new Card(m_editor), 1);
    setFocusProxy(m_editor);

    connect(m_edit, &QPushButton::clicked, this, &YamlPane::startEditing);
    connect(m_save, &QPushButton::clicked, this, &YamlPane::save);
    connect(m_cancel, &QPushButton::clicked, this, &YamlPane::cancel);
    connect(m_editor, &CodeEditor::edited, this,
            [this] { m_document.typeText(m_editor->content()); });
    connect(m_editor, &CodeEditor::editingPaused, &document, &JobDocument::endUndoStep);
    connect(m_editor, &QsciScintilla::modificationAttempted, this,
            [this] { m_hint->setTone(Tone::Warning); });
    connect(&document, &JobDocument::textChanged, this, &YamlPane::followDocument);
    connect(&document, &JobDocument::fileStateChanged, this, [this] {
        // Cancel must not go back behind what is on disk now.
        if (isEditing() && !m_document.isModified())
            m_textBeforeEditing = m_document.file().text();
    });
    setTextBeforeEditing(std::nullopt);
    followDocument();
}

void YamlPane::startEditing()
{
    if (!isEditing())
        setTextBeforeEditing(m_document.file().text());
    m_editor->setFocus();
}

void YamlPane::reveal(TextRange range)
{
    m_editor->reveal(range);
}

void YamlPane::save()
{
    const Diagnostic *error = m_document.file().firstError();
    if (!error)
        return setTextBeforeEditing(std::nullopt);
    const auto jump = [this] {
        if (const Diagnostic *first = m_document.file().firstError())
            reveal(first->range);
    };
    m_warning->say(Tone::Error,
                   tr("Error when saving the yaml page\nLine %1: %2")
                       .arg(error->place.line)
                       .arg(error->message),
                   {{tr("Go to error"), jump}});
}

void YamlPane::cancel()
{
    m_document.replaceText(*m_textBeforeEditing);
    setTextBeforeEditing(std::nullopt);
}

void YamlPane::setTextBeforeEditing(const std::optional<QByteArray> &text)
{
    m_textBeforeEditing = text;
    m_document.endUndoStep();
    if (isVisible())
        m_editor->setFocus(); // The button that had it is about to go.
    m_editor->setReadOnly(!isEditing());
    m_hint->setTone(Tone::Muted);
    m_hint->setText(isEditing() ? tr("The form follows as you type.")
                                : tr("Read-only until you choose Edit."));
    m_edit->setVisible(!isEditing());
    m_save->setVisible(isEditing());
    m_cancel->setVisible(isEditing());
    m_warning->hide();
    emit editingChanged();
}

void YamlPane::followDocument()
{
    m_editor->showContent(m_document.file().text());
    m_editor->markProblems(m_document.file().diagnostics());
    if (!m_document.file().firstError())
        m_warning->hide();
}

} // namespace jobsmith
