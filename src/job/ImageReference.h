#pragma once

#include "core/Result.h"

namespace jobsmith {

/// The name of a container image, `[host[:port]/]path[:tag][@digest]`, split as Docker does.
struct ImageReference
{
    static constexpr QLatin1StringView dockerHub{"docker.io"};
    /// The name of Docker Hub in stored logins.
    static constexpr QLatin1StringView dockerHubLogin{"https://index.docker.io/v1/"};

    QString name; ///< Host and path as the user spelt them.
    QString host;
    QString path;
    QString tag; ///< Empty if none is written; so is the digest.
    QString digest;

    /// Fails with `image-unresolved` on a placeholder that something else fills in.
    [[nodiscard]] static Result<ImageReference> parse(const QString &text);

    /// What a registry is asked for: the digest, or else the tag, or else "latest".
    QString version() const;
    /// As written, tag included, with that digest.
    QString pinnedTo(const QString &newDigest) const;
};

/// Whether `server`, as a login spells it, is the registry of `image`. None means Docker Hub.
bool isServerOf(const QString &server, const QString &image);

} // namespace jobsmith
