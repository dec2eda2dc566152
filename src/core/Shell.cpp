#include "core/Shell.h"

#include "core/Text.h"

#include <QRegularExpression>

namespace jobsmith {

QString shellWord(const QString &text)
{
    static const QRegularExpression harmless(uR"(\A[\w@%+=:,./-]+\z)"_s);
    return text.contains(harmless) ? text
                                   : u'\'' + QString(text).replace(u'\'', uR"('\'')"_s) + u'\'';
}

} // namespace jobsmith
