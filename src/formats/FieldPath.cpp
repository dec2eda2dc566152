#include "formats/FieldPath.h"

#include "core/Spelling.h"
#include "core/Tr.h"

namespace jobsmith {
namespace {

QString pathOf(const FieldSpec &spec, const QString &role, const QString &key)
{
    const QString name = hasEntries(spec.field) ? spec.name + u'.' + key : spec.name;
    return belongsToRole(spec.field) ? u"roles.%1.%2"_s.arg(role, name) : name;
}

Error unknownRole(const QString &name, const QStringList &roles)
{
    return {"unknown-role"_L1,
            Tr::tr("There is no role \"%1\". %2")
                .arg(name,
                     didYouMean(name, roles, Tr::tr("The roles are: %1.").arg(roles.join(u", "))))};
}

} // namespace

Result<FieldRef> parseFieldPath(const JobFile &file, qsizetype job, const QString &path)
{
    QStringList roles;
    for (const Role &role : file.jobs().at(job).roles)
        roles.append(role.name);
    // Both a role's name and a key may have dots.
    QString role = path.section(u'.', 1, 1);
    for (const QString &name : std::as_const(roles))
        role = name.size() > role.size() && path.startsWith(u"roles.%1."_s.arg(name)) ? name : role;

    QStringList candidates;
    for (const FieldSpec &spec : file.format().fields()) {
        const QString key = hasEntries(spec.field)
                                ? path.section(u'.', int(pathOf(spec, role, {}).count(u'.')))
                                : QString();
        candidates.append(pathOf(spec, role, key));
        if (candidates.last() != path || path.endsWith(u'.'))
            continue;
        if (!belongsToRole(spec.field))
            return FieldRef{.field = spec.field, .key = key, .job = job};
        if (!roles.contains(role))
            return fail(unknownRole(role, roles));
        return FieldRef{.field = spec.field, .role = roles.indexOf(role), .key = key, .job = job};
    }
    candidates.removeAll(path);
    const QString all =
        Tr::tr("The fields are: %1.").arg(fieldPathPatterns(file.format()).join(u", "));
    return fail(
        "unknown-field"_L1,
        Tr::tr("There is no field \"%1\". %2").arg(path, didYouMean(path, candidates, all)));
}

QString fieldPathOf(const JobFile &file, const FieldRef &field)
{
    const QList<FieldSpec> &specs = file.format().fields();
    const auto spec = std::ranges::find(specs, field.field, &FieldSpec::field);
    const QList<Role> &roles = file.jobs().at(field.job).roles;
    if (spec == specs.end() || (belongsToRole(field.field) && field.role >= roles.size()))
        return {};
    return pathOf(*spec, roles.value(field.role).name, field.key);
}

Error errorAt(const JobFile &file, const FieldRef &field, QLatin1StringView code,
              const QString &message)
{
    const QString path = fieldPathOf(file, field);
    return {code, message, path.isEmpty() ? std::nullopt : file.fieldRange(field), path};
}

QStringList fieldPathPatterns(const Format &format)
{
    QStringList patterns;
    for (const FieldSpec &spec : format.fields())
        patterns.append(pathOf(spec, u"ROLE"_s, u"KEY"_s));
    return patterns;
}

} // namespace jobsmith
