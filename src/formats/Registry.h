#pragma once

#include "formats/Format.h"

namespace jobsmith {

/// Every format. The first is assumed for text that none recognises.
const QList<const Format *> &allFormats();
QStringList formatIds();
/// Null if there is none of that id.
const Format *findFormat(const QString &id);

} // namespace jobsmith
