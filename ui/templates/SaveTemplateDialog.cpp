#include "ui/templates/SaveTemplateDialog.h"

#include "templates/Templates.h"

#include <QLineEdit>
#include <QPushButton>

namespace jobsmith {

SaveTemplateDialog::SaveTemplateDialog(JobFile file, QString folder, QWidget *parent)
    : FormDialog(tr("Save to Templates"), tr("Save"), parent)
    , m_file(std::move(file))
    , m_folder(std::move(folder))
    , m_name(addLine(tr("Template name"), m_file.fieldText({Field::Name})))
    , m_description(addLine(tr("Description"), m_file.fieldText({Field::Description}).simplified()))
{
    setNote(
        addNote(tr("Folder")),
        tr("It becomes a plain file in %1. Secrets, and text that looks like a key, are left out.")
            .arg(m_folder));
    m_name->setFocus();
    m_name->selectAll();
    m_description->setCursorPosition(0);
    connect(m_name, &QLineEdit::textEdited, this, [this] { setReplacing(false); });
}

void SaveTemplateDialog::confirm()
{
    using enum templates::IfTaken;
    const Result<QString> path =
        (m_description->isModified()
             ? m_file.edited(SetField{{Field::Description}, m_description->text()})
             : m_file)
            .and_then([this](const JobFile &file) {
                return templates::save(m_folder, m_name->text().trimmed(), file,
                                       m_isReplacing ? Replace : Refuse);
            });
    if (!path) {
        setReplacing(path.error().code == "template-taken"_L1);
        return report(m_isReplacing ? Tone::Warning : Tone::Error, path.error().message);
    }
    accept();
    emit saved(*path);
}

void SaveTemplateDialog::setReplacing(bool isReplacing)
{
    m_isReplacing = isReplacing;
    confirmButton().setText(isReplacing ? tr("Replace") : tr("Save"));
    report(Tone::Muted, {});
}

} // namespace jobsmith
