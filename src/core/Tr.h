#pragma once

#include <QCoreApplication>

namespace jobsmith {

/// The translation context of code that is not in a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(jobsmith)
};

} // namespace jobsmith
