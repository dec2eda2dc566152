#pragma once

#include "formats/valohai/Steps.h"

#include <QMap>

namespace jobsmith::valohai {

// A step's command with its parameters filled in, as the official client's request would have it.

bool isFlag(const yaml::Node &parameter);
bool isMultiple(const yaml::Node &parameter);

/// The words that `{parameter:NAME}` stands for, quoted.
[[nodiscard]] Result<QString> optionOf(const yaml::Node &parameter);

/// One for each item. It fails where Valohai's library would. With `deferred`, the values that need
/// no quotes go there, and the command gets their deferred values.
[[nodiscard]] Result<QStringList> commandOf(const Step &step,
                                            QMap<QString, QString> *deferred = nullptr);

/// The items that are not blank, each on its own line.
QString scriptOf(const QStringList &items);

} // namespace jobsmith::valohai
