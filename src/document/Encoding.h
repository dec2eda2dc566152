#pragma once

#include "core/Result.h"

namespace jobsmith {

/// How a file spells its characters.
struct Encoding
{
    enum class Scheme { Utf8, Utf16LittleEndian, Utf16BigEndian };

    Scheme scheme = Scheme::Utf8;
    bool hasByteOrderMark = false;

    bool operator==(const Encoding &) const = default;
};

/// A file's content as job text, with what it takes to get the same bytes back.
struct DecodedText
{
    QByteArray text;
    Encoding encoding = {};

    /// Fails on anything that would not come back byte for byte.
    [[nodiscard]] static Result<DecodedText> decode(const QByteArray &bytes);
    QByteArray encoded() const;

    bool operator==(const DecodedText &) const = default;
};

} // namespace jobsmith
