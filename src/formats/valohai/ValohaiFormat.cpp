#include "formats/valohai/ValohaiFormat.h"

#include "core/Tr.h"
#include "formats/valohai/Description.h"
#include "formats/valohai/Editing.h"
#include "formats/valohai/Fields.h"
#include "formats/valohai/Reader.h"
#include "formats/valohai/StepRuntime.h"
#include "formats/valohai/StepWriter.h"

#include <QRegularExpression>

namespace jobsmith::valohai {
namespace {

using yaml::Tree;

class ValohaiFormat final : public Format
{
public:
    QString id() const override { return u"valohai"_s; }
    QString title() const override { return Tr::tr("a Valohai step"); }
    yaml::Dialect dialect() const override { return yaml::pyYaml; }
    Traits traits() const override { return {.holdsSteps = true, .allowsRepeatedKeys = true}; }

    bool recognizes(const Tree &tree) const override
    {
        // People put a comment between two --- lines, which makes an empty document.
        const auto first = std::ranges::find_if(tree.documents(), &yaml::Node::hasValue);
        const yaml::Node &root = first == tree.documents().end() ? tree.root() : **first;
        const auto isItem = [](const yaml::Node *item) {
            return std::ranges::any_of(
                valohai::description().each->keys,
                [&](const schema::Key &kind) { return (*item)[kind.name].exists(); });
        };
        return root["step"].exists()
               || (root.isList()
                   && (root.items.empty() || std::ranges::any_of(root.items, isItem)));
    }

    QList<Job> read(const Tree &tree, Report &report) const override
    {
        return readJobs(tree, report);
    }
    const schema::Rule &description() const override { return valohai::description(); }
    const QList<FieldSpec> &fields() const override { return fieldSpecs(); }
    QString fieldText(const Tree &tree, const FieldRef &field) const override
    {
        return valohai::fieldText(tree, field);
    }

    std::optional<TextRange> fieldRange(const Tree &tree, const FieldRef &field) const override
    {
        const yaml::Node &node = tree.root().at(pathOf(Step::of(tree, field.job), field));
        return node.exists() ? std::optional(node.range) : std::nullopt;
    }

    QStringList fieldKeys(const Tree &tree, const FieldRef &field) const override
    {
        return valohai::fieldKeys(tree, field);
    }
    QList<Choice> fieldChoices(const Tree &tree, const FieldRef &field) const override
    {
        return valohai::fieldChoices(tree, field);
    }
    std::optional<FieldRef> fieldAt(const Tree &tree, qsizetype offset) const override
    {
        return valohai::fieldAt(tree, offset);
    }
    QList<Placeholder> placeholders(const Tree &tree, qsizetype job,
                                    qsizetype /*role*/) const override
    {
        return placeholdersOf(Step::of(tree, job));
    }
    std::optional<QuickFix> quickFix(const Tree & /*tree*/,
                                     const Diagnostic & /*problem*/) const override
    {
        return std::nullopt;
    }
    Result<Tree> edit(const Tree &tree, const JobEdit &edit) const override
    {
        return applyEdit(tree, edit);
    }
    bool isNative(const Original &original) const override
    {
        return &original.file.format() == this;
    }
    Result<Conversion> write(const Original &original) const override
    {
        return writeSteps(original);
    }
    QList<Secret> secrets(const Tree &tree) const override { return findSecrets(tree); }

    QList<Secret> suspectedSecrets(std::string_view text) const override
    {
        static const QRegularExpression address(uR"(https?://[^/\s:@]+:[^/\s@]+@[^\s'",\]}]*)"_s);
        QList<Secret> secrets;
        // Latin-1 keeps offsets in bytes.
        for (const QRegularExpressionMatch &match : address.globalMatch(
                 contains(text, "step:") ? QString::fromLatin1(toBytes(text)) : QString()))
            secrets.append(
                {{}, match.captured().toLatin1(), {match.capturedStart(), match.capturedEnd()}});
        return secrets;
    }

    const Runtime &runtime() const override { return valohai::runtime(); }
};

} // namespace

const Format &format()
{
    static const ValohaiFormat instance;
    return instance;
}

} // namespace jobsmith::valohai
