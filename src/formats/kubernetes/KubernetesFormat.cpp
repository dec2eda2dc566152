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
#include "formats/yamlfile/YamlFile.h"

namespace jobsmith::kubernetes {
namespace {

using yaml::Tree;

class ManifestFile final : public YamlFile
{
public:
    ManifestFile(const YamlFormat &format, const Tree &tree)
        : YamlFile(format, tree, runtimeOf(tree))
    {
    }

    QString fieldText(const FieldRef &field) const override
    {
        return kubernetes::fieldText(Manifest::of(tree(), field.job), field);
    }

    std::optional<TextRange> fieldRange(const FieldRef &field) const override
    {
        return kubernetes::fieldRange(Manifest::of(tree(), field.job), field);
    }

    QStringList fieldKeys(const FieldRef &field) const override
    {
        return entryKeys(Manifest::of(tree(), field.job), field);
    }

    QList<Choice> fieldChoices(const FieldRef &field) const override
    {
        return kubernetes::fieldChoices(Manifest::of(tree(), field.job), field);
    }

    std::optional<FieldRef> fieldAt(qsizetype offset) const override
    {
        return kubernetes::fieldAt(tree(), offset);
    }

    std::optional<QuickFix> quickFix(const Diagnostic &problem) const override
    {
        return kubernetes::quickFix(tree(), problem);
    }

    QList<Secret> secrets() const override { return findSecrets(tree()); }

protected:
    QList<Job> readJobsOfTree(Report &report) const override
    {
        return kubernetes::readJobs(tree(), report);
    }

    Result<Tree> editedTree(const JobEdit &edit) const override
    {
        return applyEdit(Manifest::of(tree(), subjectOf(edit).job), edit);
    }
};

class KubernetesFormat final : public YamlFormat
{
public:
    explicit KubernetesFormat(const WorkloadKind &kind)
        : m_kind(kind)
    {
    }

    QString id() const override { return m_kind.formatId; }
    QString title() const override { return m_kind.title; }
    yaml::Dialect dialect() const override { return yaml::goYaml; }

    const schema::Rule &description() const override { return documentDescription(); }
    const QList<FieldSpec> &fields() const override { return fieldSpecs(m_kind); }
    Traits traits() const override { return {.hasRoles = m_kind.hasTaskList()}; }

    bool isNative(const Original &original) const override
    {
        return isManifestFormat(original.file.format())
               && &Manifest::of(treeOf(original.file), original.jobIndex).kind() == &m_kind;
    }

    Result<Conversion> write(const Original &original) const override
    {
        return writeManifest(original, m_kind);
    }

    QList<Secret> suspectedSecrets(std::string_view text) const override
    {
        return guessSecrets(text);
    }
    ParsedFile::Pointer fileOf(const Tree &tree) const override
    {
        return std::make_shared<ManifestFile>(*this, tree);
    }

protected:
    bool mayRecognize(const QByteArray &text) const override
    {
        return text.contains("apiVersion") || text.contains("metadata");
    }

    bool recognizes(const Tree &tree) const override
    {
        return &Manifest::of(tree, 0).kind() == &m_kind
               && std::ranges::any_of(tree.documents(), [](const yaml::Node *root) {
                      return (*root)["apiVersion"].exists()
                             || ((*root)["kind"].exists() && (*root)["metadata"].exists());
                  });
    }

private:
    const WorkloadKind &m_kind;
};

} // namespace

const Format &format(const WorkloadKind &kind)
{
    static const auto all =
        forEachKind([](const WorkloadKind &each) { return KubernetesFormat(each); });
    return all.at(&kind);
}

QList<const Format *> formats()
{
    QList<const Format *> all;
    for (const WorkloadKind *kind : workloadKinds())
        all << &format(*kind);
    return all;
}

bool isManifestFormat(const Format &candidate)
{
    return formats().contains(&candidate);
}

} // namespace jobsmith::kubernetes
