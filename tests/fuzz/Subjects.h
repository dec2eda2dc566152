#pragma once

#include <QByteArray>
#include <QMap>

namespace jobsmith {

/// Gives any bytes to one reader or splicer, and ends the program if that breaks a promise.
using FuzzSubject = void (*)(const QByteArray &input);

/// By the name of their folder in inputs/.
const QMap<QByteArray, FuzzSubject> &fuzzSubjects();

} // namespace jobsmith
