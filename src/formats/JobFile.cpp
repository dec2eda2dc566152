#include "formats/JobFile.h"

#include "core/Splice.h"
#include "core/Tr.h"
#include "formats/Registry.h"
#include "formats/Runtime.h"
#include "formats/TemplateText.h"

#include "formats/PastedText.h"
#include "formats/UndeclaredSecrets.h"
#include <QRegularExpression>
#include <algorithm>

namespace jobsmith {
namespace {

Result<yaml::Tree> parse(const QByteArray &text, const Format &format)
{
    if (text.size() > maxJobFileBytes)
        return fail(fileTooLarge());
    const Result<yaml::Tree> tree = yaml::Tree::parse(text, format.dialect());
    const std::optional<Error> tag = findTemplateTag(text, tree);
    return tag ? fail(*tag) : tree;
}

bool isKept(const Secret &secret)
{
    return !keychainEntryOf(QString::fromUtf8(secret.value)).isEmpty();
}

bool isAboutWholeJob(const JobEdit &edit)
{
    return std::holds_alternative<AddJob>(edit) || std::holds_alternative<DuplicateJob>(edit)
           || std::holds_alternative<RemoveJob>(edit);
}

/// Of fields that change together, such as a SKU and its resources, a format may have only some.
QList<JobEdit> partsOf(const JobEdit &edit, const Format &format)
{
    const auto *several = std::get_if<SetFields>(&edit);
    if (!several)
        return {edit};
    QList<JobEdit> parts;
    for (const SetField &part : several->edits) {
        if (std::ranges::count(format.fields(), part.field.field, &FieldSpec::field) > 0)
            parts.append(part);
    }
    return parts;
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

QString keychainEntryOf(const QString &value)
{
    static const QRegularExpression reference(uR"(\A%1([\w.-]+)\z)"_s.arg(keychainPrefix));
    return value.startsWith(keychainPrefix) ? reference.match(value).captured(1) : QString();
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

JobFile JobFile::unreadable(const QByteArray &text, const Error &reason)
{
    return {text, *allFormats().first(), fail(reason)};
}

JobFile::JobFile(QByteArray text, const Format &format, const Result<yaml::Tree> &tree)
    : m_text(std::move(text))
    , m_format(&format)
{
    Report report;
    for (const Error &error : tree ? tree->flaws() : QList{tree.error()}) {
        const TextRange range = error.range.value_or(TextRange());
        if (error.code == "yaml-duplicate-key"_L1 && format.traits().allowsRepeatedKeys)
            report.warn(error.code, error.message, range);
        else
            report.error(error.code, error.message, range);
    }
    if (tree) {
        m_tree = *tree;
        m_jobs = format.read(*tree, report);
        warnOfPastedText(*tree, format, report);
    }
    m_diagnostics = report.diagnostics(viewOf(m_text));
}

const Diagnostic *JobFile::firstError() const
{
    const auto found = std::ranges::find_if(m_diagnostics, &Diagnostic::stopsJobs);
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

QStringList JobFile::fieldKeys(const FieldRef &field) const
{
    const bool isOfFormat =
        std::ranges::count(m_format->fields(), field.field, &FieldSpec::field) > 0;
    return isOfFormat && has(field) ? m_format->fieldKeys(*m_tree, field) : QStringList();
}

QList<Choice> JobFile::fieldChoices(const FieldRef &field) const
{
    return has(field) ? m_format->fieldChoices(*m_tree, field) : QList<Choice>();
}

std::optional<TextRange> JobFile::fieldRange(const FieldRef &field) const
{
    return has(field) ? m_format->fieldRange(*m_tree, field) : std::nullopt;
}

std::optional<FieldRef> JobFile::fieldAt(qsizetype offset) const
{
    return m_tree ? m_format->fieldAt(*m_tree, offset) : std::nullopt;
}

QList<Placeholder> JobFile::placeholders(qsizetype job, qsizetype role) const
{
    return m_tree ? m_format->placeholders(*m_tree, job, role) : QList<Placeholder>();
}

std::optional<QuickFix> JobFile::quickFix(const Diagnostic &problem) const
{
    if (std::optional<QuickFix> fix = fixOfNonBreakingSpaces(*this, problem); fix || !m_tree)
        return fix;
    if (std::optional<QuickFix> fix = m_format->quickFix(*m_tree, problem);
        fix || problem.meant.isEmpty())
        return fix;
    const QByteArray mended = spliced(m_text, {{problem.range, problem.meant.toUtf8()}});
    if (!parse(mended, *m_format))
        return std::nullopt;
    // The value may be a secret, which a caption must not show.
    return QuickFix{problem.code == "wrong-type"_L1 ? Tr::tr("Correct the quotes")
                                                    : Tr::tr("Change to %1").arg(problem.meant),
                    mended};
}

QList<Secret> JobFile::declaredSecrets() const
{
    if (m_tree)
        return m_format->secrets(*m_tree);
    QList<Secret> suspected; // Nobody knows the format of such a text.
    for (const Format *each : allFormats())
        suspected += each->suspectedSecrets(viewOf(m_text));
    return suspected;
}

QList<Secret> JobFile::secrets() const
{
    QList<Secret> all = declaredSecrets();
    all += findUndeclaredSecrets(*this, all);
    all.removeIf(isKept);
    return all;
}

bool JobFile::givesSecrets() const
{
    return std::ranges::any_of(
        secrets(), [](const Secret &secret) { return secret.place != Secret::Place::Comment; });
}

QByteArrayList JobFile::secretSpellings() const
{
    QByteArrayList spellings = m_format->runtime().secretSpellings(*m_tree);
    for (const Secret &secret : secrets()) {
        // Between double quotes, the lines of a private key are joined by an escape.
        if (secret.place == Secret::Place::Inline)
            spellings << secret.value << QByteArray(secret.value).replace("\\n", "\n");
    }
    return spellings;
}

QList<Secret> JobFile::keptSecrets() const
{
    QList<Secret> all = declaredSecrets();
    all.removeIf([](const Secret &secret) {
        return !isKept(secret) || secret.place == Secret::Place::Comment;
    });
    return all;
}

Result<JobFile> JobFile::edited(const JobEdit &edit) const
{
    if (!m_tree)
        return fail(firstError()->code, firstError()->message, firstError()->range);
    if (isAboutWholeJob(edit) && !m_format->traits().holdsSteps)
        return fail("edit-missing"_L1, Tr::tr("Add or remove such a job in the text."));
    Result<yaml::Tree> tree = *m_tree;
    for (const JobEdit &part : partsOf(edit, *m_format)) {
        if (!std::holds_alternative<AddJob>(part) && !has(subjectOf(part)))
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
