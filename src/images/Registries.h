#pragma once

#include "images/RegistryAccess.h"

namespace jobsmith::images {

/// Whether an image is there.
struct Presence
{
    enum class State { Found, Missing, Unknown };

    State state = State::Unknown;
    QString message;
    bool needsLogin = false;
};

struct Details
{
    QString digest;           ///< Of the index, so that it holds for every platform.
    qint64 downloadBytes = 0; ///< For linux/amd64, or else for the first platform.
    QStringList platforms;

    QString describe() const;
};

struct Tags
{
    QStringList names; ///< In version order.
    bool isCut = false;
};

struct SearchHit
{
    QString name;
    QString description;
    qint64 stars = 0;
    bool isOfficial = false;
};

/// Asks registries about images. It lives on the main thread, and sends nothing unasked. Where no
/// login is given, the user's Docker login is used if the registry wants one.
class Registries
{
public:
    Registries();

    /// Docker Hub does not count this as a pull.
    void check(const ImageReference &image, const std::optional<Login> &login, QObject *context,
               const std::function<void(const Presence &)> &done);
    /// Docker Hub counts this as a pull.
    void inspect(const ImageReference &image, const std::optional<Login> &login, QObject *context,
                 const Callback<Details> &done);
    void listTags(const ImageReference &image, const std::optional<Login> &login, QObject *context,
                  const Callback<Tags> &done);

    void searchHub(const QString &words, QObject *context, const Callback<QList<SearchHit>> &done);
    void setHubAddress(const QUrl &address) { m_hub = address; }

private:
    using Query = RegistryAccess::Query;

    void fetchManifest(Query query, const QString &version, QObject *context,
                       const Callback<QByteArray> &done);
    void fetchTags(const Query &query, const QStringList &earlier, int page, QObject *context,
                   const Callback<Tags> &done);

    net::HttpClient m_http;
    RegistryAccess m_access;
    QUrl m_hub;
    QHash<QString, QList<SearchHit>> m_searches;
};

} // namespace jobsmith::images
