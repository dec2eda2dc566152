#include "formats/Registry.h"

#include "formats/kubernetes/KubernetesFormat.h"
#include "formats/openpai/OpenPaiFormat.h"
#include "formats/openpai/v1/Converter.h"
#include "formats/valohai/ValohaiFormat.h"

namespace jobsmith {

const QList<const Format *> &allFormats()
{
    static const QList<const Format *> formats{
        &openpai::format(), &kubernetes::format(kubernetes::Kind::Volcano),
        &kubernetes::format(kubernetes::Kind::Batch), &valohai::format()};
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

const QList<const Importer *> &allImporters()
{
    static const QList<const Importer *> importers{&openpai::v1::importer()};
    return importers;
}

const Importer *findImporter(const QByteArray &text, const QString &id)
{
    for (const Importer *importer : allImporters()) {
        if (id.isEmpty() ? importer->recognizes(text) : importer->id == id)
            return importer;
    }
    return nullptr;
}

} // namespace jobsmith
