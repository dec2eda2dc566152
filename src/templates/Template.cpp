#include "templates/Template.h"

#include "core/Lines.h"
#include "core/Search.h"
#include "core/Tr.h"
#include "job/Resources.h"
#include <cmath>

namespace jobsmith {

bool Template::matches(const QString &query) const
{
    return holdsAllWords({name, title, group, description, prerequisites}, query);
}

QString Template::needs() const
{
    const Job job = JobFile::read(text).jobs().value(0);
    const Resources total = Resources::of(job);
    QStringList parts{total.describe(Resource::Cpu),
                      Tr::tr("%1 GB").arg(amountText(std::ceil(total.memoryMB / 102.4) / 10))};
    if (total.gpu > 0)
        parts.prepend(total.describe(Resource::Gpu));
    return job.taskCount() == 1
               ? parts.join(u", ")
               : Tr::tr("%1 tasks: %2").arg(job.taskCount()).arg(parts.join(u", "));
}

QStringList Template::images() const
{
    QStringList all;
    const Job job = JobFile::read(text).jobs().value(0);
    for (const Role &role : job.roles)
        all.append(role.image);
    all.removeDuplicates();
    return all;
}

QList<Template::Parameter> Template::parameters() const
{
    const JobFile file = JobFile::read(text);
    QList<Parameter> all;
    for (const QString &key : file.fieldKeys({Field::Parameter})) {
        const FieldRef field{.field = Field::Parameter, .key = key};
        const qsizetype end = file.fieldRange(field).value_or(TextRange()).end;
        const std::string_view rest =
            trimmed(slice(viewOf(text), {end, lineEnd(viewOf(text), end)}));
        all.append({key, file.fieldText(field),
                    rest.starts_with('#') ? toQString(trimmed(rest.substr(1))) : QString()});
    }
    return all;
}

Result<JobFile> Template::filledIn(const QMap<QString, QString> &values) const
{
    const JobFile file = JobFile::read(text);
    SetFields changes;
    for (const auto &[key, value] : values.asKeyValueRange()) {
        if (const FieldRef field{.field = Field::Parameter, .key = key};
            file.fieldText(field) != value)
            changes.edits.append({field, value});
    }
    return changes.edits.isEmpty() ? file : file.edited(changes);
}

} // namespace jobsmith
