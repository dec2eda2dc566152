#include "formats/kubernetes/KubernetesFormat.h"

#include "core/Tr.h"
#include "formats/kubernetes/Description.h"
#include "formats/kubernetes/Editing.h"
#include "formats/kubernetes/Entries.h"
#include "formats/kubernetes/Fields.h"
#include "formats/kubernetes/PodRuntime.h"
#include "formats/kubernetes/Reader.h"
#include "formats/kubernetes/Secrets.h"
#include "formats/kubernetes/writing/ManifestWriter.h"

namespace jobsmith::kubernetes {
namespace {

using yaml::Tree;

class KubernetesFormat final : public Format
{
public:
    explicit KubernetesFormat(Kind kind)
        : m_kind(kind)
    {
    }

    QString id() const override { return m_kind == Kind::Volcano ? u"volcano"_s : u"kubernetes"_s; }
    QString title() const override
    {
        return m_kind == Kind::Volcano ? Tr::tr("a Volcano Job") : Tr::tr("an Indexed Job");
    }
    yaml::Dialect dialect() const override { return yaml::goYaml; }

    bool recognizes(const Tree &tree) const override
    {
        return Manifest::of(tree, 0).kind() == m_kind
               && std::ranges::any_of(tree.documents(), [](const yaml::Node *root) {
                      return (*root)["apiVersion"].exists()
                             || ((*root)["kind"].exists() && (*root)["metadata"].exists());
                  });
    }

    QList<Job> read(const Tree &tree, Report &report) const override
    {
        return readJobs(tree, report);
    }
    const schema::Rule &description() const override { return documentDescription(); }
    const QList<FieldSpec> &fields() const override { return fieldSpecs(m_kind); }
    Traits traits() const override { return {.hasRoles = m_kind == Kind::Volcano}; }

    QString fieldText(const Tree &tree, const FieldRef &field) const override
    {
        return kubernetes::fieldText(Manifest::of(tree, field.job), field);
    }
    std::optional<TextRange> fieldRange(const Tree &tree, const FieldRef &field) const override
    {
        return kubernetes::fieldRange(Manifest::of(tree, field.job), field);
    }
    QStringList fieldKeys(const Tree &tree, const FieldRef &field) const override
    {
        return entryKeys(Manifest::of(tree, field.job), field);
    }
    QList<Choice> fieldChoices(const Tree &tree, const FieldRef &field) const override
    {
        return kubernetes::fieldChoices(Manifest::of(tree, field.job), field);
    }
    std::optional<FieldRef> fieldAt(const Tree &tree, qsizetype offset) const override
    {
        return kubernetes::fieldAt(tree, offset);
    }
    QList<Placeholder> placeholders(const Tree & /*tree*/, qsizetype /*job*/,
                                    qsizetype /*role*/) const override
    {
        return {};
    }
    std::optional<QuickFix> quickFix(const Tree &tree, const Diagnostic &problem) const override
    {
        return kubernetes::quickFix(tree, problem);
    }

    Result<Tree> edit(const Tree &tree, const JobEdit &edit) const override
    {
        return applyEdit(Manifest::of(tree, subjectOf(edit).job), edit);
    }

    bool isNative(const Original &original) const override
    {
        return isManifestFormat(original.file.format())
               && Manifest::of(original.file.tree(), original.jobIndex).kind() == m_kind;
    }

    Result<Conversion> write(const Original &original) const override
    {
        return writeManifest(original, m_kind);
    }

    QList<Secret> secrets(const Tree &tree) const override { return findSecrets(tree); }
    QList<Secret> suspectedSecrets(std::string_view text) const override
    {
        return guessSecrets(text);
    }
    const Runtime &runtime() const override { return kubernetes::runtime(); }

private:
    Kind m_kind;
};

} // namespace

const Format &format(Kind kind)
{
    static const KubernetesFormat volcano(Kind::Volcano);
    static const KubernetesFormat batch(Kind::Batch);
    return kind == Kind::Volcano ? volcano : batch;
}

bool isManifestFormat(const Format &candidate)
{
    return &candidate == &format(Kind::Volcano) || &candidate == &format(Kind::Batch);
}

} // namespace jobsmith::kubernetes
