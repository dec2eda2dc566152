#include "targets/kubernetes/LogCursor.h"

#include "core/Tr.h"

namespace jobsmith::kubernetes {
namespace {

/// stdout and stderr are stamped apart, so their lines can be slightly out of order.
constexpr qint64 secondsOfDisorder = 1;
constexpr qsizetype longestTime = 40;

QDateTime secondOf(const QByteArray &time)
{
    // Without the fraction, which Qt would round.
    const QString text = QString::fromLatin1(time);
    return QDateTime::fromString(text.left(19) + (text.endsWith(u'Z') ? u"Z"_s : text.right(6)),
                                 Qt::ISODate);
}

} // namespace

LogCursor::LogCursor(const LogMirror::Mark &mark, QByteArray source)
    : m_source(std::move(source))
{
    if (mark.digest.startsWith(m_source + ' ')) {
        m_time = mark.digest.sliced(m_source.size() + 1);
        m_taken = mark.offset;
    }
    m_isSearching = !m_time.isEmpty();
}

QDateTime LogCursor::since() const
{
    return secondOf(m_time).addSecs(-secondsOfDisorder).toUTC();
}

LogMirror::Mark LogCursor::mark() const
{
    return {m_taken, m_source + ' ' + m_time};
}

QByteArray LogCursor::take(const QByteArray &bytes)
{
    QByteArray fresh;
    for (qsizetype at = 0; at < bytes.size();) {
        if (m_isInText) {
            const qsizetype lineEnd = bytes.indexOf('\n', at);
            const qsizetype end = lineEnd < 0 ? bytes.size() : lineEnd + 1;
            fresh += takeText(bytes.sliced(at, end - at));
            at = end;
            m_isInText = lineEnd < 0;
            if (!m_isInText)
                m_lineTime.clear();
        } else if (const char c = bytes[at];
                   m_lineTime.size() < longestTime && (isDigit(c) || isOneOf(c, "-T:.Z+"))) {
            m_lineTime += c;
            ++at;
        } else {
            // A line without a time is the kubelet's own, such as that a log is no longer there.
            const bool hasTime = c == ' ' && m_lineTime.size() >= 20;
            at += hasTime ? 1 : 0;
            m_lineTime.truncate(hasTime ? longestTime : 0);
            m_isInText = true;
        }
    }
    return fresh;
}

QByteArray LogCursor::takeText(const QByteArray &text)
{
    if (m_lineTime.isEmpty())
        return {};
    if (m_isSearching && m_lineTime == m_time) {
        const qint64 known = std::min<qint64>(m_taken - m_repeated, text.size());
        m_repeated += known;
        m_doubtful.clear();
        m_isSearching = m_repeated < m_taken;
        m_taken += text.size() - known;
        return text.sliced(known);
    }
    if (m_isSearching && m_lineTime < m_time)
        return {};
    if (m_isSearching) {
        m_doubtful += text;
        m_doubtfulEnd = {m_lineTime, (m_doubtfulEnd.first == m_lineTime ? m_doubtfulEnd.second : 0)
                                         + text.size()};
        return secondOf(m_time).secsTo(secondOf(m_lineTime)) > secondsOfDisorder ? giveUpSearch()
                                                                                 : QByteArray();
    }
    m_taken = (std::exchange(m_time, m_lineTime) == m_lineTime ? m_taken : 0) + text.size();
    return text;
}

/// The node has rotated the log, and the API serves only its latest file.
QByteArray LogCursor::giveUpSearch()
{
    m_isSearching = false;
    std::tie(m_time, m_taken) = m_doubtfulEnd;
    return LogMirror::note(Tr::tr("Lines may be missing here: the node had dropped them."))
           + std::exchange(m_doubtful, {});
}

QByteArray LogCursor::finish()
{
    return m_isSearching && !m_doubtful.isEmpty() ? giveUpSearch() : QByteArray();
}

} // namespace jobsmith::kubernetes
