#include "logs/LogWriter.h"

#include "core/Tr.h"
#include "logs/LogMirror.h"
#include "settings/JsonFile.h"

#include <QJsonArray>

namespace jobsmith {

namespace {

JsonFile attemptFile(const QString &logPath)
{
    return {logPath + ".attempts.json"_L1, 1};
}

} // namespace

LogWriter::LogWriter(const QString &path, SecretMasker masker)
    : m_file(path)
    , m_masker(std::move(masker))
{
}

Result<> LogWriter::append(const QByteArray &output)
{
    return write(m_masker.feed(output));
}

Result<> LogWriter::flush()
{
    return write(m_masker.finish());
}

Result<> LogWriter::startAgain(const QString &why)
{
    return write((m_isAtLineStart ? "" : "\n") + LogMirror::note(why)).and_then([this] {
        return attemptFile(m_file.fileName()).update([this](QJsonObject &content) {
            content.insert("starts"_L1, content.value("starts"_L1).toArray() << m_file.size());
            return Result<>();
        });
    });
}

QList<LogSpan> LogWriter::attemptsIn(const QString &path)
{
    QList<LogSpan> spans{{path}};
    for (const QJsonValue start :
         attemptFile(path).read().value_or(QJsonObject()).value("starts"_L1).toArray()) {
        spans.last().end = std::max(start.toInteger(), spans.last().begin);
        spans.append({path, spans.last().end});
    }
    return spans;
}

void LogWriter::forgetAttempts(const QString &path)
{
    QFile::remove(attemptFile(path).path());
}

Result<> LogWriter::write(const QByteArray &bytes)
{
    if (bytes.isEmpty())
        return {};
    m_isAtLineStart = bytes.endsWith('\n');
    const bool isOpen = m_file.isOpen()
                        || m_file.open(QIODevice::Append | QIODevice::Unbuffered,
                                       QFile::ReadOwner | QFile::WriteOwner);
    if (isOpen && m_file.write(bytes) == bytes.size())
        return {};
    return fail("log"_L1,
                Tr::tr("Part of the log could not be stored: %1.").arg(qt_error_string(errno)));
}

} // namespace jobsmith
