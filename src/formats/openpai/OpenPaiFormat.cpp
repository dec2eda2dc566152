#include "formats/openpai/OpenPaiFormat.h"

#include "formats/openpai/Editing.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/OpenPaiRuntime.h"
#include "formats/openpai/Reader.h"

#include "core/Tr.h"
#include "formats/openpai/FieldReading.h"
#include "formats/openpai/Placeholders.h"
#include "formats/openpai/Protocol.h"
#include "formats/openpai/ProtocolWriter.h"
#include "formats/openpai/QuickFixes.h"
#include "formats/openpai/SecretGuesses.h"
#include "formats/openpai/Secrets.h"

namespace jobsmith::openpai {
namespace {

using yaml::Tree;

class OpenPaiFormat final : public Format
{
public:
    QString id() const override { return u"openpai"_s; }
    QString title() const override { return Tr::tr("an OpenPAI job"); }
    yaml::Dialect dialect() const override { return yaml::jsYaml3; }

    bool recognizes(const Tree &tree) const override
    {
        return tree.root()["protocolVersion"].exists() || tree.root()["taskRoles"].isMap();
    }

    QList<Job> read(const Tree &tree, Report &report) const override
    {
        return {readJob(tree, report)};
    }

    const schema::Rule &description() const override { return protocol(); }
    const QList<FieldSpec> &fields() const override { return fieldSpecs(); }
    Traits traits() const override { return {.hasRoles = true}; }

    QString fieldText(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldText(Outline(tree), field);
    }

    std::optional<TextRange> fieldRange(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldRange(Outline(tree), field);
    }

    QStringList fieldKeys(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldKeys(Outline(tree), field);
    }

    QList<Choice> fieldChoices(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldChoices(Outline(tree), field);
    }

    std::optional<FieldRef> fieldAt(const Tree &tree, qsizetype offset) const override
    {
        return openpai::fieldAt(Outline(tree), offset);
    }

    QList<Placeholder> placeholders(const Tree &tree, qsizetype /*job*/,
                                    qsizetype role) const override
    {
        return openpai::placeholders(Outline(tree), role);
    }

    std::optional<QuickFix> quickFix(const Tree &tree, const Diagnostic &problem) const override
    {
        return openpai::quickFix(Outline(tree), problem);
    }

    Result<Tree> edit(const Tree &tree, const JobEdit &edit) const override
    {
        return applyEdit(Outline(tree), edit);
    }

    bool isNative(const Original &original) const override
    {
        return &original.file.format() == this;
    }
    Result<Conversion> write(const Original &original) const override
    {
        return writeProtocol(original);
    }

    QList<Secret> secrets(const Tree &tree) const override { return findSecrets(tree); }
    QList<Secret> suspectedSecrets(std::string_view text) const override
    {
        return guessSecrets(text);
    }
    const Runtime &runtime() const override { return openpai::runtime(); }
};

} // namespace

const Format &format()
{
    static const OpenPaiFormat instance;
    return instance;
}

} // namespace jobsmith::openpai
