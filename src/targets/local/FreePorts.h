#pragma once

#include "core/Result.h"

#include <QList>

namespace jobsmith::local {

bool isFreePort(quint16 port);

/// `count` different TCP ports that nothing uses now. They lie in the range that a cluster uses,
/// and below those that Linux gives to outgoing connections.
[[nodiscard]] Result<QList<quint16>> findFreePorts(qsizetype count);

} // namespace jobsmith::local
