#pragma once

#include "formats/Import.h"

namespace jobsmith {

class Banner;

/// Says that a job has been converted, and offers the list of what has changed.
/// `origin` is what the user gave, as in "mnist.json".
void announceImport(Banner &banner, const QString &origin, const Importer &importer,
                    const Import &import);
/// Shows the notes on a job that has been converted to another format.
void announceConversion(Banner &banner, const QString &origin, const QStringList &notes);

} // namespace jobsmith
