#pragma once

#include "settings/Preferences.h"

class QMenuBar;

namespace jobsmith {

struct Actions;

void fillMenuBar(QMenuBar &bar, const Actions &actions, Preferences &preferences,
                 const std::function<void(const QString &)> &openFile);

} // namespace jobsmith
