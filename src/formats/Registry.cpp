#include "formats/Registry.h"

#include "formats/openpai/OpenPaiFormat.h"

namespace jobsmith {

const QList<const Format *> &allFormats()
{
    static const QList<const Format *> formats{&openpai::format()};
    return formats;
}

QStringList formatIds()
{
    QStringList ids;
    for (const Format *format : allFormats())
        ids.append(format->id());
    return ids;
}

const Format *findFormat(const QString &id)
{
    return allFormats().value(formatIds().indexOf(id));
}

} // namespace jobsmith
