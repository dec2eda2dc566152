#include "targets/openpai/LogFetcher.h"

#include "core/Steps.h"
#include "core/Tr.h"
#include "formats/Format.h"
#include "logs/LogMirror.h"
#include "net/Address.h"
#include "targets/Masking.h"
#include "targets/openpai/Replies.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QRegularExpression>

namespace jobsmith::openpai {
namespace {

constexpr qint64 chunkBytes = 4 << 20;
/// Each request repeats this much, since a file that was rotated looks like any other.
constexpr qint64 overlapBytes = 1024;

QByteArray digestOf(const QByteArray &bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

/// Log addresses belong to the front proxy. A cluster without one is asked at the node itself.
QUrl resolveLogAddress(const QUrl &api, const QString &uri)
{
    static const QRegularExpression viaProxy(u"^/log-manager/"_s);
    const bool isPlainAndDirect = api.scheme() == "http"_L1 && api.path() == "/api/v2"_L1;
    return api.resolved(QUrl(isPlainAndDirect ? QString(uri).replace(viaProxy, u"//"_s) : uri));
}

/// One fetch, which the callbacks of its requests keep alive.
class LogFetch : public std::enable_shared_from_this<LogFetch>
{
public:
    LogFetch(const Api &api, LogOrder order, Callback<> done)
        : m_api(api)
        , m_order(std::move(order))
        , m_done(std::move(done))
        , m_mirror(m_order.path)
    {
    }

    void proceed();

private:
    enum class File { Current, Rotated };
    using Use = std::function<void(const QByteArray &)>;

    /// `next`, in a form that keeps this fetch alive and ends it on a failure.
    template <typename Next>
    auto then(Next next)
    {
        return onSuccess<void>(
            [self = shared_from_this()](const Result<> &failed) { self->m_done(failed); },
            std::move(next));
    }

    QUrl addressOf(File file) const;
    bool hasRotated() const { return !addressOf(File::Rotated).isEmpty(); }
    void renewAddresses(const std::function<void()> &next);
    void read(qint64 begin, const Use &use, bool mayRenew = true);
    void resume();
    void searchOn();
    void begin(File file, const QByteArray &note = {});
    void take(qint64 offset, const QByteArray &bytes, qsizetype known, const QByteArray &note = {});

    Api m_api;
    LogOrder m_order;
    Callback<> m_done;
    LogMirror m_mirror;
    LogMirror::Mark m_mark;
    File m_file = File::Current;
};

void LogFetch::proceed()
{
    m_mark = m_mirror.mark();
    if (m_mark.isComplete)
        m_done({});
    else if (m_mark.offset == 0)
        renewAddresses([this] { begin(hasRotated() ? File::Rotated : File::Current); });
    else if (m_order.addresses->isEmpty())
        renewAddresses([this] { resume(); });
    else
        resume();
}

QUrl LogFetch::addressOf(File file) const
{
    const QString name =
        m_order.log.stream == LogStream::Both ? u"all"_s : streamName(m_order.log.stream);
    return m_order.addresses->value(file == File::Rotated ? name + ".1"_L1 : name);
}

void LogFetch::renewAddresses(const std::function<void()> &next)
{
    const LogRef &log = m_order.log;
    const QString path = taskPath(m_order.jobId, log.jobAttempt, log.role, log.index)
                         + u"/attempts/%1/logs"_s.arg(log.taskAttempt);
    m_api.connection.locate(
        m_api.context, then([=, this](const Connection::Server &server) {
            m_api.get(path, [=, this, self = shared_from_this()](const Result<QJsonObject> &list) {
                m_order.addresses->clear();
                if (!list)
                    return m_done(isMissing(list.error()) ? Result<>() : fail(list.error()));
                for (const QJsonValue location : (*list)["locations"_L1].toArray()) {
                    const QUrl url = resolveLogAddress(server.api, location["uri"_L1].toString());
                    if (url.scheme() != "https"_L1 && url.scheme() != server.api.scheme())
                        return m_done(
                            fail("bad-address"_L1, Tr::tr("%1 gives an address for the log that is "
                                                          "not https, so it is not fetched.")
                                                       .arg(m_api.name())));
                    m_order.addresses->insert(location["name"_L1].toString(), url);
                }
                next();
            });
        }));
}

/// The user's token stays away from these requests.
void LogFetch::read(qint64 begin, const Use &use, bool mayRenew)
{
    const QUrl url = addressOf(m_file);
    if (url.isEmpty()) {
        m_order.addresses->clear();
        return m_done({});
    }
    const QByteArray range =
        "bytes=" + QByteArray::number(begin) + '-' + QByteArray::number(begin + chunkBytes - 1);
    const auto judge = [=, this](const net::Response &response) {
        const bool isPage = response.headers["content-type"].startsWith("text/html");
        if (response.status == 416)
            use({});
        else if ((response.status == 403 || response.status == 404) && mayRenew)
            renewAddresses([=, this] { read(begin, use, false); });
        else if (response.status == 404 && response.body.isEmpty() && !m_order.hasEnded)
            m_done({}); // In the middle of a rotation.
        else if (response.isSuccess() && !isPage)
            use(response.status == 206 ? response.body : response.body.mid(begin, chunkBytes));
        else
            m_done(fail("server"_L1,
                        Tr::tr("The log cannot be fetched from %1, which answers with status %2.")
                            .arg(net::originOf(url))
                            .arg(response.status)));
    };
    m_api.connection.http().send({url, "GET", {{"Range", range}, {"Accept-Encoding", "identity"}}},
                                 m_api.context, then(judge));
}

void LogFetch::resume()
{
    const qint64 known = std::min(m_mark.offset, overlapBytes);
    read(m_mark.offset - known, [this, known](const QByteArray &bytes) {
        if (digestOf(bytes.left(known)) != m_mark.digest)
            searchOn();
        else
            take(m_mark.offset - known, bytes, known);
    });
}

/// The file is not the one that was being copied, so it has been rotated.
void LogFetch::searchOn()
{
    const QByteArray gap =
        '\n' + LogMirror::note(Tr::tr("The cluster may have dropped a part of the log here."));
    if (m_file == File::Rotated)
        return begin(File::Rotated, gap);
    renewAddresses([this, gap] {
        if (!hasRotated())
            return begin(File::Current, gap);
        m_file = File::Rotated;
        resume();
    });
}

void LogFetch::begin(File file, const QByteArray &note)
{
    m_file = file;
    read(0, [this, note](const QByteArray &bytes) { take(0, bytes, 0, note); });
}

/// `bytes` start at `offset` of the file, and the copy has the first `known` of them.
void LogFetch::take(qint64 offset, const QByteArray &bytes, qsizetype known, const QByteArray &note)
{
    const bool isAtEnd = bytes.size() < chunkBytes;
    if (m_file == File::Rotated && bytes.size() == known)
        return begin(File::Current, note);
    const bool isLast = isAtEnd && m_file == File::Current;

    // Half a line may end in half a secret.
    qsizetype size = bytes.size();
    if (!m_order.secrets.isEmpty() && (!isAtEnd || (isLast && !m_order.hasEnded))) {
        const qsizetype lines = std::max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r')) + 1;
        size = lines > known || isAtEnd ? std::max(lines, known) : size;
    }
    LogMirror::Mark next = m_mark;
    next.isComplete = isLast && m_order.hasEnded;
    QByteArray text;
    if (size > known) {
        text = note + withSecretsMasked(bytes.sliced(known, size - known), m_order.secrets);
        next.offset = offset + size;
        next.digest = digestOf(bytes.first(size).right(overlapBytes));
    }
    const Result<bool> appended =
        next == m_mark && text.isEmpty() ? true : m_mirror.append(m_mark, text, next);
    if (!appended)
        return m_done(fail(appended.error()));
    if (!*appended)
        m_file = File::Current;
    isLast && *appended ? m_done({}) : proceed();
}

} // namespace

void fetchLogNews(const Api &api, const LogOrder &order, const Callback<> &done)
{
    std::make_shared<LogFetch>(api, order, done)->proceed();
}

} // namespace jobsmith::openpai
