#pragma once

// The commands that give a converted job the surroundings that it had in version 1.

#include "core/Text.h"

#include <QMap>
#include <QStringList>

namespace jobsmith::openpai::v1 {

struct Setup
{
    bool usesHdfs = false;
    bool hasData = false;
    bool hasCode = false;
    bool hasOutput = false;
    QList<std::pair<QString, QString>> environment = {};
    QStringList oldRoles = {};
    QMap<QString, QString> oldNames = {}; ///< Of the roles that were renamed, by the new name.

    /// The setup commands, which run before the role's own command, in the same shell.
    QStringList commandsFor(const QString &role) const;
};

/// A folder of a v1 job, as it can stand between double quotes in those commands.
QString folderAddress(const QString &path);

/// `text` with each `<%` spelt so that the server leaves it alone. That takes the parameter below.
QString withoutTags(QString text);
constexpr std::string_view tagOpeningParameter = "tagOpening";
constexpr std::string_view hdfsParameter = "hdfs";

} // namespace jobsmith::openpai::v1
