#pragma once

#include "job/Sku.h"
#include "settings/Folders.h"
#include "settings/JsonFile.h"

#include <QMap>
#include <QUrl>

namespace jobsmith {

/// How to reach a cluster. It holds no credentials.
struct TargetProfile
{
    QString name; ///< Runs refer to it, so it never changes.
    QString kind;
    QUrl address;
    QByteArray authorities = {}; ///< Certificates in PEM, trusted beside the system's.
    QString key = {};            ///< Keeps its secrets and cache apart from those of a namesake.
    QMap<QString, QString> settings = {}; ///< Those that its kind declares.

    bool operator==(const TargetProfile &) const = default;
};

/// The clusters that the user has added, and the SKUs that they have defined.
class Profiles
{
public:
    struct Content
    {
        QList<TargetProfile> targets;
        Skus skus;

        bool operator==(const Content &) const = default;
    };

    explicit Profiles(const Folders &folders);

    [[nodiscard]] Result<Content> read() const;

    /// Replaces the profile of the same key. One without a key is added, if its name is free.
    [[nodiscard]] Result<> save(TargetProfile profile) const;
    [[nodiscard]] Result<> removeTarget(const QString &name) const;

    /// Replaces a SKU of the same name.
    [[nodiscard]] Result<> save(const Sku &sku) const;
    [[nodiscard]] Result<> removeSku(const QString &name) const;

private:
    Result<> update(const std::function<Result<>(Content &)> &change) const;

    JsonFile m_file;
};

} // namespace jobsmith
