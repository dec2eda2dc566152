#include "formats/kubernetes/Names.h"

#include "core/Text.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace jobsmith::kubernetes {

bool isLabel(std::string_view text)
{
    return std::ssize(text) <= longestLabel && !contains(text, ".") && isSubdomain(text);
}

bool isSubdomain(std::string_view text)
{
    static const QRegularExpression labels(uR"(\A([a-z0-9]([-a-z0-9]*[a-z0-9])?)(\.(?1))*\z)"_s);
    return text.size() <= 253 && toQString(text).contains(labels);
}

QString toLabel(const QString &name, qsizetype longest)
{
    static const QRegularExpression illegal(u"[^a-z0-9-]+"_s);
    static const QRegularExpression outerDashes(u"^-+|-+$"_s);
    QString label = name.toLower().replace(illegal, u"-"_s).remove(outerDashes);
    if (label.isEmpty() || label.front().isDigit())
        label = QString("j-"_L1 + label).remove(outerDashes);
    if (label.size() <= longest)
        return label;
    const QByteArray digest = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256)
                                  .toHex()
                                  .left(generatedLetters);
    return label.left(longest - digest.size() - 1).remove(outerDashes) + u'-'
           + QString::fromLatin1(digest);
}

} // namespace jobsmith::kubernetes
