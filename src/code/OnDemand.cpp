#include "code/OnDemand.h"

#include <QLibrary>

namespace jobsmith {

QFunctionPointer loadFunction(const char *library, const char *name)
{
    QLibrary loaded(QString::fromLatin1(library));
    loaded.setLoadHints(QLibrary::PreventUnloadHint);
    const QFunctionPointer function = loaded.resolve(name);
    if (!function)
        qFatal("Jobsmith is not fully installed. %s", qUtf8Printable(loaded.errorString()));
    return function;
}

} // namespace jobsmith
