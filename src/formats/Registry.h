#pragma once

#include "formats/Format.h"
#include "formats/Import.h"

namespace jobsmith {

/// Every format. The first is assumed for text that none recognises.
const QList<const Format *> &allFormats();
QStringList formatIds();
/// Null if there is none of that id.
const Format *findFormat(const QString &id);

const QList<const Importer *> &allImporters();
/// The one of that id or, without an id, the one that recognises `text`. Null if there is none.
const Importer *findImporter(const QByteArray &text, const QString &id = {});

} // namespace jobsmith
