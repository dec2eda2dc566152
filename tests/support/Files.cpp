#include "support/Files.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QTest>

namespace jobsmith::test {

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    if (file.open(QIODevice::ReadOnly))
        return file.readAll();
    QTest::qFail(qPrintable(u"Cannot read %1."_s.arg(path)), __FILE__, __LINE__);
    return {};
}

QByteArray contentIfAny(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString writeFile(const QString &path, const QByteArray &content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("Cannot write %s: %s", qPrintable(path), qPrintable(file.errorString()));
    return path;
}

QStringList filesUnder(const QString &folder)
{
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        paths.append(files.next());
    }
    paths.sort();
    return paths;
}

QStringList filesHolding(const QString &folder, const QByteArray &text)
{
    QStringList paths = filesUnder(folder);
    paths.removeIf([&](const QString &path) { return !contentIfAny(path).contains(text); });
    return paths;
}

QString projectPath(const QString &relativePath)
{
    return QDir(QStringLiteral(PROJECT_DIR)).filePath(relativePath);
}

QString referencePath(const QString &relativePath)
{
    return QDir(projectPath(QStringLiteral("../shared/reference"))).filePath(relativePath);
}

bool hasReference()
{
    return QFileInfo::exists(referencePath());
}

QList<QJsonObject> referenceRecords(const QString &jsonLinesPath)
{
    QList<QJsonObject> records;
    for (const QByteArray &line : contentOf(referencePath(jsonLinesPath)).split('\n')) {
        if (!line.isEmpty())
            records.append(QJsonDocument::fromJson(line).object());
    }
    return records;
}

double memoryMiB(qint64 process, const char *row)
{
    const QByteArray status = contentOf(QStringLiteral("/proc/%1/status").arg(process));
    return status.mid(status.indexOf(row)).simplified().split(' ').value(1).toDouble() / 1024;
}

} // namespace jobsmith::test
