#pragma once

#include "formats/Format.h"

namespace jobsmith::kubernetes {

/// The values of the file's Secrets, named `SECRET.KEY`.
QList<Secret> findSecrets(const yaml::Tree &tree);
/// Finds secrets by the look of each line, in text that is not valid YAML.
QList<Secret> guessSecrets(std::string_view text);

/// The keys of a Secret or ConfigMap, with their values decoded.
QMap<QString, QString> contentOf(const yaml::Node &document);

} // namespace jobsmith::kubernetes
