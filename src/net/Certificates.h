#pragma once

#include "core/Result.h"

#include <QStringList>

namespace jobsmith::net {

/// The certificates of a PEM or DER file, in PEM. A key that lies among them is left out.
[[nodiscard]] Result<QByteArray> readCertificates(const QString &path);

/// Whom each certificate names.
QStringList certificateNames(const QByteArray &pem);

} // namespace jobsmith::net
