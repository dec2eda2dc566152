#include "images/Catalogue.h"

#include "core/Search.h"
#include "core/Tr.h"
#include "settings/JsonFile.h"

#include <QJsonArray>

namespace jobsmith::images {
namespace {

constexpr int catalogueVersion = 1;

QList<Entry> entriesIn(const QJsonObject &list)
{
    QList<Entry> entries;
    for (const QJsonValue item : list["images"_L1].toArray()) {
        const QString image = item["image"_L1].toString();
        const qsizetype hardware =
            QStringList{u"gpu"_s, u"cpu"_s}.indexOf(item["hardware"_L1].toString());
        if (!image.isEmpty())
            entries.append({image, item["label"_L1].toString(image),
                            item["framework"_L1].toString(), Hardware(hardware + 1),
                            item["note"_L1].toString()});
    }
    return entries;
}

} // namespace

Catalogue Catalogue::load(const Folders &folders, const QStringList &recent)
{
    const Result<QJsonObject> own =
        JsonFile(folders.settings + "/images.json"_L1, catalogueVersion).read();
    QList<Entry> listed = entriesIn(own.value_or(QJsonObject()))
                          + entriesIn(*JsonFile(u":/images.json"_s, catalogueVersion).read());
    QList<Entry> first;
    for (const QString &image : recent) {
        const qsizetype known = std::ranges::find(listed, image, &Entry::image) - listed.begin();
        first.append(known < listed.size() ? listed.takeAt(known)
                                           : Entry{image, Tr::tr("Your own")});
        first.last().isRecent = true;
    }
    return {first + listed, problemOf(own)};
}

QStringList Catalogue::frameworks() const
{
    QStringList names;
    for (const Entry &entry : entries)
        names.append(entry.framework);
    names.removeDuplicates();
    names.removeAll(QString());
    names.sort(Qt::CaseInsensitive);
    return names;
}

QList<Entry> Catalogue::matching(const Filter &filter) const
{
    QList<Entry> found = entries;
    found.removeIf([&](const Entry &entry) {
        return (!filter.framework.isEmpty() && entry.framework != filter.framework)
               || (filter.hardware != Hardware::Any && entry.hardware != filter.hardware)
               || !holdsAllWords({entry.image, entry.label, entry.framework, entry.note},
                                 filter.words);
    });
    return found;
}

} // namespace jobsmith::images
