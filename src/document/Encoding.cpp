#include "document/Encoding.h"

#include "core/Lines.h"
#include "core/Splice.h"
#include "core/Tr.h"

#include <QStringConverter>

namespace jobsmith {
namespace {

using Scheme = Encoding::Scheme;

QByteArray byteOrderMark(Scheme scheme)
{
    if (scheme == Scheme::Utf8)
        return "\xEF\xBB\xBF"_ba;
    return scheme == Scheme::Utf16LittleEndian ? "\xFF\xFE"_ba : "\xFE\xFF"_ba;
}

QStringConverter::Encoding converterFor(Scheme scheme)
{
    return scheme == Scheme::Utf16LittleEndian ? QStringConverter::Utf16LE
                                               : QStringConverter::Utf16BE;
}

Error notUtf8(const QByteArray &text)
{
    const QByteArray repaired = QString::fromUtf8(text).toUtf8();
    const LineColumn place =
        LineCounter(viewOf(text)).at(coveringSplice(viewOf(text), viewOf(repaired)).range.begin);
    return {"encoding"_L1, Tr::tr("The file is not UTF-8 at line %1, column %2; it may be "
                                  "Windows-1252 or another old encoding. Save it as UTF-8.")
                               .arg(place.line)
                               .arg(place.column)};
}

} // namespace

Result<DecodedText> DecodedText::decode(const QByteArray &bytes)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    if (marked == QStringConverter::Utf32LE || marked == QStringConverter::Utf32BE)
        return fail("encoding"_L1, Tr::tr("The file is UTF-32. Save it as UTF-8."));

    const Encoding encoding{marked == QStringConverter::Utf16LE   ? Scheme::Utf16LittleEndian
                            : marked == QStringConverter::Utf16BE ? Scheme::Utf16BigEndian
                                                                  : Scheme::Utf8,
                            marked.has_value()};
    DecodedText result{
        bytes.sliced(encoding.hasByteOrderMark ? byteOrderMark(encoding.scheme).size() : 0),
        encoding};
    if (encoding.scheme != Scheme::Utf8) {
        QStringDecoder decoder(converterFor(encoding.scheme),
                               QStringConverter::Flag::ConvertInitialBom);
        result.text = QString(decoder(result.text)).toUtf8();
    }
    if (result.text.contains('\0'))
        return fail("binary"_L1,
                    Tr::tr("The file holds NUL bytes, so it is binary, or UTF-16 without a byte "
                           "order mark. Choose a job file that is saved as UTF-8."));
    if (!result.text.isValidUtf8())
        return fail(notUtf8(result.text));
    if (result.encoded() != bytes)
        return fail(
            "encoding"_L1,
            Tr::tr(
                "The file starts as UTF-16, but is cut off or damaged. Save it again as UTF-8."));
    return result;
}

QByteArray DecodedText::encoded() const
{
    const QByteArray mark =
        encoding.hasByteOrderMark ? byteOrderMark(encoding.scheme) : QByteArray();
    if (encoding.scheme == Scheme::Utf8)
        return mark + text;
    return mark
           + QByteArray(QStringEncoder(converterFor(encoding.scheme))(QString::fromUtf8(text)));
}

} // namespace jobsmith
