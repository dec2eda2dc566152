#pragma once

#include "formats/Conversion.h"
#include "formats/kubernetes/Manifest.h"
#include "yaml/Value.h"

namespace jobsmith::kubernetes {

/// What is settled about a manifest before any of it is written, and what writing it has found.
struct Blueprint
{
    const Original &original;
    Kind kind;
    /// Set if the original is a manifest too, whose pods are then kept as they are.
    std::optional<Manifest> source = {};
    QString name = {};
    QStringList taskNames = {};
    bool hasHostNames = false;
    QList<Launch> launches = {};
    QMap<QString, QString> secretKeys = {}; ///< The key in the job's Secret, by that of a hole.
    QStringList notes = {};
    std::vector<yaml::Value> companions = {};

    [[nodiscard]] static Result<Blueprint> of(const Original &original, Kind kind);

    const Job &job() const { return original.job(); }
    /// An Indexed Job counts through all roles; this is the number of a role's first pod.
    qint64 offsetOf(qsizetype role) const;
    /// `index` counts within the role for Volcano, and through the job otherwise.
    QString hostName(qsizetype role, const QString &index) const;
    /// Where a pod's script finds its index within its role.
    QString indexVariable() const;
    /// Adds an object that is deleted with the job. `content` follows its metadata.
    void addCompanion(const QString &objectKind, const QString &objectName,
                      const yaml::Value &content);
};

} // namespace jobsmith::kubernetes
