#pragma once

#include "job/Diagnostic.h"
#include "job/Job.h"
#include "yaml/Tree.h"

namespace jobsmith {

/// The `spec` of each entry in a format's table of fields.
template <typename Home>
QList<FieldSpec> specsOf(const QList<Home> &homes)
{
    QList<FieldSpec> specs;
    std::ranges::transform(homes, std::back_inserter(specs), &Home::spec);
    return specs;
}

class Runtime;
struct Conversion;
struct Original;
namespace schema {
struct Rule;
}

/// What stands in for a secret value wherever one is left out.
constexpr std::string_view secretMask = "******";
/// The same within other text, where it must not be taken for a decoration or a YAML alias.
constexpr std::string_view inlineSecretMask = "secret-******";

/// A value of a job file that must not be stored or logged.
struct Secret
{
    enum class Place {
        Declared, ///< Where the format keeps secrets.
        Inline,   ///< Anywhere else. It is known by its look.
        Comment,  ///< No task gets it. If it may be a mere word, it has no `value` to look for.
    };

    QString name; ///< Finds the same secret in another version of the file.
    QByteArray value;
    TextRange range;
    bool isMisread = false; ///< YAML takes some of its text for something else.
    Place place = Place::Declared;

    bool isMasked() const
    {
        return viewOf(value) == secretMask || viewOf(value) == inlineSecretMask;
    }
};

/// A tag that commands can use in place of a value.
struct Placeholder
{
    QString text;
    FieldRef field;
    QString value;     ///< For the user's eyes, so never that of a secret.
    QStringList users; ///< The roles, and other parts of the file, that use it.
};

/// The whole text, with one problem mended.
struct QuickFix
{
    QString caption;
    QByteArray text;
};

/// One kind of job file. It has no state, so any thread may use it.
class Format
{
public:
    struct Traits
    {
        bool hasRoles = false;   ///< A job can have more than one.
        bool holdsSteps = false; ///< Its jobs are single tasks, which can be added and removed.
        bool allowsRepeatedKeys = false; ///< The last one counts.
    };

    virtual ~Format() = default;

    /// As `--format` spells it.
    virtual QString id() const = 0;
    /// What one of its jobs is, as in "a Volcano Job".
    virtual QString title() const = 0;
    virtual yaml::Dialect dialect() const = 0;
    virtual bool recognizes(const yaml::Tree &tree) const = 0;

    /// Reads as much as it can from a file with errors, and reports all problems.
    virtual QList<Job> read(const yaml::Tree &tree, Report &report) const = 0;

    virtual const schema::Rule &description() const = 0;
    /// The fields that this format has, in the order of the form.
    virtual const QList<FieldSpec> &fields() const = 0;
    virtual Traits traits() const = 0;
    /// What the form shows; empty for a value that the file leaves out.
    virtual QString fieldText(const yaml::Tree &tree, const FieldRef &field) const = 0;
    virtual std::optional<TextRange> fieldRange(const yaml::Tree &tree,
                                                const FieldRef &field) const = 0;
    /// The keys of a field that has entries.
    virtual QStringList fieldKeys(const yaml::Tree &tree, const FieldRef &field) const = 0;
    virtual QList<Choice> fieldChoices(const yaml::Tree &tree, const FieldRef &field) const = 0;
    virtual std::optional<FieldRef> fieldAt(const yaml::Tree &tree, qsizetype offset) const = 0;
    virtual QList<Placeholder> placeholders(const yaml::Tree &tree, qsizetype job,
                                            qsizetype role) const = 0;

    /// Need not know those for which it is enough to write what was meant.
    virtual std::optional<QuickFix> quickFix(const yaml::Tree &tree,
                                             const Diagnostic &problem) const = 0;
    /// Changes what `edit` names and what depends on it. The edit refers to a role that exists,
    /// and is not a SetFields.
    [[nodiscard]] virtual Result<yaml::Tree> edit(const yaml::Tree &tree,
                                                  const JobEdit &edit) const = 0;

    /// Whether a valid job is one of this format as it stands.
    virtual bool isNative(const Original &original) const = 0;
    /// For one that is not. Use convert(), which checks both ends.
    [[nodiscard]] virtual Result<Conversion> write(const Original &original) const = 0;

    virtual QList<Secret> secrets(const yaml::Tree &tree) const = 0;
    /// All that may be a secret in text that is not valid YAML.
    virtual QList<Secret> suspectedSecrets(std::string_view text) const = 0;

    virtual const Runtime &runtime() const = 0;
};

} // namespace jobsmith
