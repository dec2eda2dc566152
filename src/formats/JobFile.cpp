#include "formats/JobFile.h"

#include "core/Tr.h"
#include "formats/Registry.h"

#include <algorithm>

namespace jobsmith {
namespace {

Result<yaml::Tree> parse(const QByteArray &text, const Format &format)
{
    if (text.size() > maxJobFileBytes)
        return fail(fileTooLarge());
    return yaml::Tree::parse(text, format.dialect());
}

QList<JobEdit> partsOf(const JobEdit &edit)
{
    const auto *several = std::get_if<SetFields>(&edit);
    return several ? QList<JobEdit>(several->edits.begin(), several->edits.end()) : QList{edit};
}

FieldRef subjectOf(const JobEdit &edit)
{
    if (const auto *set = std::get_if<SetField>(&edit))
        return set->field;
    if (const auto *remove = std::get_if<RemoveRole>(&edit))
        return {.field = Field::RoleName, .role = remove->role, .job = remove->job};
    return {.job = std::get<AddRole>(edit).job};
}

} // namespace

Error fileTooLarge()
{
    return {
        "limit-size"_L1,
        Tr::tr(
            "The text is over the limit of %1 MiB for a job file. Keep data in files of its own.")
            .arg(maxJobFileBytes >> 20)};
}

JobFile JobFile::read(const QByteArray &text, const Format *format)
{
    const Format &assumed = format ? *format : *allFormats().first();
    const Result<yaml::Tree> tree = parse(text, assumed);
    if (tree && !format && !assumed.recognizes(*tree)) {
        for (const Format *other : allFormats()) {
            if (other->recognizes(*tree))
                return {text, *other, parse(text, *other)};
        }
    }
    return {text, assumed, tree};
}

JobFile::JobFile(QByteArray text, const Format &format, const Result<yaml::Tree> &tree)
    : m_text(std::move(text))
    , m_format(&format)
{
    Report report;
    for (const Error &error : tree ? tree->flaws() : QList{tree.error()})
        report.error(error.code, error.message, error.range.value_or(TextRange()));
    if (tree) {
        m_tree = *tree;
        m_jobs = format.read(*tree, report);
    }
    m_diagnostics = report.diagnostics(viewOf(m_text));
}

const Diagnostic *JobFile::firstError() const
{
    const auto found = std::ranges::find_if(m_diagnostics, &Diagnostic::isError);
    return found == m_diagnostics.end() ? nullptr : &*found;
}

bool JobFile::has(const FieldRef &field) const
{
    return field.job < m_jobs.size()
           && (!belongsToRole(field.field)
               || (field.role >= 0 && field.role < m_jobs[field.job].roles.size()));
}

QString JobFile::fieldText(const FieldRef &field) const
{
    return has(field) ? m_format->fieldText(*m_tree, field) : QString();
}

QList<Secret> JobFile::secrets() const
{
    return m_tree ? m_format->secrets(*m_tree) : m_format->suspectedSecrets(viewOf(m_text));
}

Result<JobFile> JobFile::edited(const JobEdit &edit) const
{
    if (!m_tree)
        return fail(firstError()->code, firstError()->message, firstError()->range);
    Result<yaml::Tree> tree = *m_tree;
    for (const JobEdit &part : partsOf(edit)) {
        if (!has(subjectOf(part)))
            return fail("edit-missing"_L1, Tr::tr("The file has no such job or role."));
        tree = tree.and_then([&](const yaml::Tree &last) { return m_format->edit(last, part); });
    }
    if (!tree)
        return fail(tree.error());
    if (tree->text().size() > maxJobFileBytes)
        return fail(fileTooLarge());
    return JobFile(tree->text(), *m_format, tree);
}

} // namespace jobsmith
