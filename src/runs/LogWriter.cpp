#include "runs/LogWriter.h"

#include "core/Tr.h"

namespace jobsmith {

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

Result<> LogWriter::note(const QString &text)
{
    return write((m_isAtLineStart ? "[jobsmith] " : "\n[jobsmith] ") + text.toUtf8() + '\n');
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
