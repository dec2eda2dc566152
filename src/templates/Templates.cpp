#include "templates/Templates.h"

#include "core/Spelling.h"
#include "core/Tr.h"

#include <QDir>

namespace jobsmith::templates {

QStringList names()
{
    QStringList result;
    for (const QFileInfo &file : QDir(u":/templates"_s).entryInfoList())
        result.append(file.completeBaseName());
    result.sort();
    return result;
}

Result<QByteArray> text(const QString &name)
{
    const QStringList known = names();
    QFile file(u":/templates/%1.yaml"_s.arg(name));
    if (known.contains(name) && file.open(QIODevice::ReadOnly))
        return file.readAll();
    const QString all = Tr::tr("The templates are: %1.").arg(known.join(u", "));
    return fail("unknown-template"_L1,
                Tr::tr("There is no template \"%1\". %2").arg(name, didYouMean(name, known, all)));
}

} // namespace jobsmith::templates
