#include "job/ImageReference.h"

#include "core/Tr.h"

#include <QRegularExpression>

namespace jobsmith {
namespace {

constexpr qsizetype longestImagePath = 255;

QRegularExpression wholly(const QString &pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
}

/// Empty if nothing is wrong.
QString flawOf(const ImageReference &image, const QString &text)
{
    static const auto host = wholly(
        uR"((?:([a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?)(?:\.(?1))*|\[[a-fA-F0-9:]+\])(?::\d{1,5})?)"_s);
    static const auto path = wholly(uR"(([a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*)(?:/(?1))*)"_s);
    static const auto tag = wholly(uR"(\w[\w.-]{0,127})"_s);
    static const auto digest =
        wholly(uR"(sha256:[a-f0-9]{64}|(?!sha256:)[a-z0-9+._-]+:[a-fA-F0-9]{32,})"_s);
    static const auto imageId = wholly(u"[a-f0-9]{64}"_s);

    if (text.contains("://"_L1))
        return Tr::tr("Leave out the scheme, as in quay.io/jupyter/scipy-notebook.");
    if (text.contains(u' ') || text != text.trimmed())
        return Tr::tr("Remove the spaces.");
    if (text.contains(imageId))
        return Tr::tr("This is the id of an image on one computer. Use its name.");
    if (!image.host.contains(host) || image.host.section(u':', -1).toInt() > 65535)
        return Tr::tr("What stands before the first / is not a valid host and port.");
    if (image.path.size() > longestImagePath)
        return Tr::tr("The path may have %1 characters at most.").arg(longestImagePath);
    if (!image.path.contains(path))
        return Tr::tr(
            "The path takes lower-case letters and digits, with . _ - or / between them.");
    if (text.section(u'@', 0, 0) != image.name && !image.tag.contains(tag))
        return Tr::tr("The tag after the colon takes 1 to 128 letters, digits, _ . and -.");
    if (text.contains(u'@') && !image.digest.contains(digest))
        return Tr::tr("The digest after the @ is sha256: and 64 hex digits.");
    return {};
}

} // namespace

Result<ImageReference> ImageReference::parse(const QString &text)
{
    if (text.contains(u'$') || text.contains("{{"_L1) || text.contains("<%"_L1))
        return fail("image-unresolved"_L1,
                    Tr::tr("The image has a placeholder, so it cannot be checked here."));

    ImageReference image{.name = text.section(u'@', 0, 0), .digest = text.section(u'@', 1)};
    if (const qsizetype colon = image.name.lastIndexOf(u':');
        colon > image.name.lastIndexOf(u'/')) {
        image.tag = image.name.sliced(colon + 1);
        image.name.truncate(colon);
    }
    const QString first = image.name.section(u'/', 0, 0);
    const bool hasHost = first != image.name
                         && (first == "localhost"_L1 || first.contains(u'.') || first.contains(u':')
                             || first != first.toLower());
    image.host = hasHost && first != "index.docker.io"_L1 ? first : dockerHub;
    image.path = hasHost ? image.name.section(u'/', 1) : image.name;
    if (image.host == dockerHub && !image.path.contains(u'/'))
        image.path.prepend("library/"_L1);

    if (const QString flaw = flawOf(image, text); !flaw.isEmpty())
        return fail("image-invalid"_L1, Tr::tr("This is not the name of an image. %1").arg(flaw));
    return image;
}

QString ImageReference::version() const
{
    if (!digest.isEmpty())
        return digest;
    return tag.isEmpty() ? u"latest"_s : tag;
}

QString ImageReference::pinnedTo(const QString &newDigest) const
{
    return name + (tag.isEmpty() ? QString() : u':' + tag) + u'@' + newDigest;
}

bool isServerOf(const QString &server, const QString &image)
{
    const auto bare = [](const QString &host) {
        return host.toLower().remove(QRegularExpression(u":443$"_s));
    };
    const QString host = bare(server.section("://"_L1, -1).section(u'/', 0, 0));
    const Result<ImageReference> parsed = ImageReference::parse(image);
    if (parsed && parsed->host == ImageReference::dockerHub
        && (host.isEmpty() || host.endsWith(".docker.io"_L1)))
        return true;
    return parsed && bare(parsed->host) == host;
}

} // namespace jobsmith
