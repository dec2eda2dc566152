#include "formats/DeferredValues.h"

#include "core/Shell.h"
#include "core/Text.h"

#include <QRegularExpression>

namespace jobsmith {
namespace {

constexpr QChar shellMark(0xFDD0);
constexpr QChar secretMark(0xFDD1);
constexpr QChar endMark(0xFDD2);
constexpr QChar parameterMark(0xFDD3);

QString filled(const QString &text, const SecretSpelling &spell, QString (*escape)(QString))
{
    static const QRegularExpression deferredKey(uR"(([\x{FDD0}\x{FDD1}])([^\x{FDD2}]*)\x{FDD2})"_s);
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : deferredKey.globalMatch(text)) {
        result += escape(text.sliced(done, match.capturedStart() - done));
        result += match.captured(1) == shellMark ? match.captured(2) : spell(match.captured(2));
        done = match.capturedEnd();
    }
    return result + escape(text.sliced(done));
}

} // namespace

QString deferredExpansion(const QString &expansion)
{
    return shellMark + expansion + endMark;
}

QString deferredSecret(const QString &key)
{
    return secretMark + key + endMark;
}

bool hasDeferredValues(const QString &text)
{
    return text.contains(endMark);
}

QString resolvedWord(const QString &text, const SecretSpelling &expansionOf)
{
    const auto escape = [](QString literal) {
        static const QRegularExpression special(uR"(([$`"\\]))"_s);
        return literal.replace(special, uR"(\\1)"_s);
    };
    return hasDeferredValues(text) ? u'"' + filled(text, expansionOf, escape) + u'"'
                                   : shellWord(text);
}

QString resolvedScript(const QString &script, const SecretSpelling &textOf)
{
    return filled(script, textOf, [](QString literal) { return literal; });
}

QString deferredParameter(const QString &name)
{
    return parameterMark + QString::fromLatin1(name.toUtf8().toHex()) + parameterMark;
}

QString withParameters(const QString &text, const std::function<QString(const QString &)> &tagOf)
{
    QStringList parts = text.split(parameterMark);
    for (qsizetype index = 1; index < parts.size(); index += 2)
        parts[index] = tagOf(QString::fromUtf8(QByteArray::fromHex(parts[index].toLatin1())));
    return parts.join(QString());
}

} // namespace jobsmith
