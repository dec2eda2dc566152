#pragma once

#include <QLocale>

namespace jobsmith {

/// As in "12.5 MB".
inline QString sizeText(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace jobsmith
