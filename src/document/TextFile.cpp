#include "document/TextFile.h"

#include "core/AtomicFile.h"
#include "core/Tr.h"
#include "formats/JobFile.h"

#include <QFileInfo>

namespace jobsmith {
namespace {

Error unreadable(const QString &cause)
{
    return {"unreadable"_L1, Tr::tr("The file cannot be read: %1.").arg(cause)};
}

} // namespace

Result<DecodedText> readTextFile(const QString &path)
{
    if (QFileInfo(path).isDir())
        return fail(unreadable(Tr::tr("it is a folder")));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(unreadable(file.errorString()));
    return readTextFile(file);
}

Result<DecodedText> readTextFile(QFile &opened)
{
    // Sizes cannot be trusted: pipes and devices have none.
    constexpr qsizetype chunkSize = 1 << 16;
    QByteArray bytes;
    for (QByteArray chunk; !(chunk = opened.read(chunkSize)).isEmpty();) {
        if (bytes.append(chunk).size() > maxJobFileBytes)
            return fail(fileTooLarge());
    }
    if (opened.error() != QFile::NoError)
        return fail(unreadable(opened.errorString()));
    return DecodedText::decode(bytes);
}

Result<> replaceTextFile(const QString &path, const std::optional<DecodedText> &known,
                         const DecodedText &content)
{
    if (QFileInfo(path).isFile()) {
        const Result<DecodedText> current = readTextFile(path);
        if (current == content)
            return {};
        if (!current || *current != known)
            return fail(
                "changed-on-disk"_L1,
                Tr::tr(
                    "Another program has changed %1 since it was read, so it was not overwritten.")
                    .arg(path));
    }
    return writeAtomically(path, content.encoded());
}

} // namespace jobsmith
