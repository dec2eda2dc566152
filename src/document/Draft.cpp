#include "document/Draft.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace jobsmith {
namespace {

constexpr int formatVersion = 1;

QStringList schemeNames()
{
    return {u"UTF-8"_s, u"UTF-16LE"_s, u"UTF-16BE"_s};
}

/// A hash of the whole text would let a short secret be guessed.
QByteArray hashWithoutSecrets(const JobFile &file)
{
    return QCryptographicHash::hash(redact(file).text, QCryptographicHash::Sha256).toHex();
}

} // namespace

Draft Draft::of(const JobDocument &document)
{
    return {redact(document.file(), document.knownSecrets()), document.encoding(), document.path(),
            document.hasDiskConflict() ? QByteArray() : hashWithoutSecrets(document.saved())};
}

std::unique_ptr<JobDocument> Draft::restore() const
{
    auto document = JobDocument::open(path).value_or(
        std::make_unique<JobDocument>(DecodedText{{}, encoding}, path));
    document->replaceText(refill(content, document->saved()));
    if (!path.isEmpty() && hashWithoutSecrets(document->saved()) != savedHash)
        document->markDiskConflict();
    return document;
}

QByteArray Draft::toJson() const
{
    QJsonArray blanks;
    for (const Blank &blank : content.blanks) {
        blanks.append(QJsonObject{{u"begin"_s, blank.range.begin},
                                  {u"end"_s, blank.range.end},
                                  {u"secret"_s, blank.secret},
                                  {u"isCopy"_s, blank.isCopy}});
    }
    return QJsonDocument(QJsonObject{{u"version"_s, formatVersion},
                                     {u"text"_s, QString::fromUtf8(content.text)},
                                     {u"blanks"_s, blanks},
                                     {u"encoding"_s, schemeNames().at(int(encoding.scheme))},
                                     {u"byteOrderMark"_s, encoding.hasByteOrderMark},
                                     {u"path"_s, path},
                                     {u"savedHash"_s, QString::fromLatin1(savedHash)}})
        .toJson();
}

std::optional<Draft> Draft::fromJson(const QByteArray &json)
{
    const QJsonObject object = QJsonDocument::fromJson(json).object();
    const qsizetype scheme = schemeNames().indexOf(object["encoding"_L1].toString());
    if (object["version"_L1] != formatVersion || scheme < 0)
        return std::nullopt;

    Draft draft{{object["text"_L1].toString().toUtf8(), {}},
                {Encoding::Scheme(scheme), object["byteOrderMark"_L1].toBool()},
                object["path"_L1].toString(),
                object["savedHash"_L1].toString().toLatin1()};
    qsizetype done = 0;
    for (const QJsonValue blank : object["blanks"_L1].toArray()) {
        const TextRange range{blank["begin"_L1].toInteger(), blank["end"_L1].toInteger()};
        if (range.begin < done || range.end < range.begin || range.end > draft.content.text.size())
            break;
        draft.content.blanks.append(
            {range, blank["secret"_L1].toString(), blank["isCopy"_L1].toBool()});
        done = range.end;
    }
    return draft;
}

} // namespace jobsmith
