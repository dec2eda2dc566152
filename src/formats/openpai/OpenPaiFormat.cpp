#include "formats/openpai/OpenPaiFormat.h"

#include "formats/openpai/Editing.h"
#include "formats/openpai/Fields.h"
#include "formats/openpai/OpenPaiRuntime.h"
#include "formats/openpai/Reader.h"
#include "formats/openpai/RoleEditing.h"
#include "formats/openpai/SecretGuesses.h"
#include "formats/openpai/Secrets.h"

namespace jobsmith::openpai {
namespace {

using yaml::Tree;

class OpenPaiFormat final : public Format
{
public:
    QString id() const override { return u"openpai"_s; }
    yaml::Dialect dialect() const override { return yaml::jsYaml3; }

    bool recognizes(const Tree &tree) const override
    {
        return tree.root()["protocolVersion"].exists() || tree.root()["taskRoles"].isMap();
    }

    QList<Job> read(const Tree &tree, Report &report) const override
    {
        return {readJob(tree, report)};
    }

    const QList<FieldSpec> &fields() const override { return fieldSpecs(); }

    QString fieldText(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldText(Outline(tree), field);
    }

    std::optional<TextRange> fieldRange(const Tree &tree, const FieldRef &field) const override
    {
        return openpai::fieldRange(Outline(tree), field);
    }

    Result<Tree> edit(const Tree &tree, const JobEdit &edit) const override
    {
        const Outline outline(tree);
        if (const auto *set = std::get_if<SetField>(&edit))
            return setField(outline, *set);
        if (const auto *remove = std::get_if<RemoveRole>(&edit))
            return removeRole(outline, remove->role);
        return addRole(outline);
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
