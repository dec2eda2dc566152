#include "images/VersionOrder.h"

#include "core/Text.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace jobsmith::images {
namespace {

struct RankedTag
{
    QString tag;
    QVersionNumber version;
    bool isPreview;
    QString rest; ///< With its numbers padded, so that they compare as text.
};

RankedTag ranked(const QString &tag)
{
    static const QRegularExpression start(uR"(^v?(\d{1,9}(?:\.\d{1,9})*)(?![0-9a-f]{5}))"_s);
    static const QRegularExpression preview(uR"(^[-.]?(a|b|rc|alpha|beta|dev)(\d|\b))"_s);
    static const QRegularExpression number(uR"((?<!\d)(?=\d))"_s);
    const QRegularExpressionMatch version = start.match(tag);
    const QString rest = tag.sliced(version.capturedLength());
    QString padded;
    for (const QString &part : rest.split(number)) {
        const auto digits =
            std::ranges::find_if_not(part, [](QChar c) { return c.isDigit(); }) - part.begin();
        padded += QString(digits > 0 ? std::max<qsizetype>(12 - digits, 0) : 0, u'0') + part;
    }
    return {tag, QVersionNumber::fromString(version.captured(1)), rest.contains(preview), padded};
}

bool comesBefore(const RankedTag &a, const RankedTag &b)
{
    const auto rank = [](const RankedTag &of) {
        return std::make_tuple(of.tag == "latest"_L1, of.version, !of.isPreview, of.rest.isEmpty(),
                               of.rest, of.tag);
    };
    return rank(b) < rank(a);
}

} // namespace

QStringList inVersionOrder(const QStringList &tags)
{
    QList<RankedTag> all;
    for (const QString &tag : tags)
        all.append(ranked(tag));
    std::ranges::sort(all, comesBefore);
    QStringList sorted;
    for (const RankedTag &each : std::as_const(all))
        sorted.append(each.tag);
    sorted.removeDuplicates();
    return sorted;
}

} // namespace jobsmith::images
