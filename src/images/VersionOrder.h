#pragma once

#include <QStringList>

namespace jobsmith::images {

/// "latest", then versions from the newest down, so that 2.13 comes before 2.9, then the rest.
QStringList inVersionOrder(const QStringList &tags);

} // namespace jobsmith::images
