#pragma once

#include "formats/openpai/v1/Comments.h"
#include "job/Diagnostic.h"

namespace jobsmith::openpai::v1 {

/// One object of the old job while it is converted. It keeps track of where each key went, so that
/// comments can follow and no key is dropped in silence.
class OldObject
{
public:
    /// `home` is what it becomes in the new job. It borrows the rest.
    OldObject(const yaml::Node &node, yaml::Path home, Report &report, Destinations &destinations);

    OldObject inner(const yaml::Node &node, const yaml::Path &home) const;
    const yaml::Path &home() const { return m_home; }

    /// `to` counts from the root of the new job. Without it, the key is noted at the object's home.
    const yaml::Node &take(std::string_view key, const yaml::Path &to = {});
    QString text(std::string_view key, const yaml::Path &to = {});
    /// Reports an error if it is missing or empty.
    QString requiredText(std::string_view key, const yaml::Path &to = {});
    /// The old server took digits in quotes too.
    std::optional<qint64> integer(std::string_view key, const yaml::Path &to = {});
    std::span<const yaml::Node *const> objects(std::string_view key, const yaml::Path &to = {});
    bool isNull(std::string_view key) const { return m_node[key].is(yaml::ScalarType::Null); }

    void note(QLatin1StringView code, std::string_view key, const QString &message) const;
    void refuse(std::string_view key, const QString &message) const;
    /// Call it last.
    void noteUnknownKeys() const;

private:
    TextRange placeOf(std::string_view key) const;

    const yaml::Node &m_node;
    yaml::Path m_home;
    Report &m_report;
    Destinations &m_destinations;
};

} // namespace jobsmith::openpai::v1
