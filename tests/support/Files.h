#pragma once

#include <QJsonObject>
#include <QStringList>

namespace jobsmith::test {

/// Fails the test if the file cannot be read.
QByteArray contentOf(const QString &path);
/// For a file that is still to come, or may have gone.
QByteArray contentIfAny(const QString &path);
/// Returns `path`. Ends the test program if it cannot be written.
QString writeFile(const QString &path, const QByteArray &content);
/// A row of what the kernel tells of a process, such as VmRSS.
double memoryMiB(qint64 process, const char *row);
QStringList filesUnder(const QString &folder);
/// The files under `folder` that hold `text`.
QStringList filesHolding(const QString &folder, const QByteArray &text);

QString projectPath(const QString &relativePath);
/// A path in the recordings of real servers, which lie beside the checkout if at all.
QString referencePath(const QString &relativePath = {});
bool hasReference();
QList<QJsonObject> referenceRecords(const QString &jsonLinesPath);

} // namespace jobsmith::test

#define SKIP_WITHOUT_REFERENCE()                                                                   \
    if (!jobsmith::test::hasReference())                                                           \
    QSKIP("The recordings in ../shared/reference are not here.")
