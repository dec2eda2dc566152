#pragma once

#include <QLineEdit>

namespace jobsmith {

/// A text field with the margins that all of them share.
QLineEdit *lineEdit(const QString &accessibleName, const QString &placeholder = {});
/// A field with a magnifier, and a button that clears it.
QLineEdit *searchField(const QString &accessibleName);

} // namespace jobsmith
