#pragma once

// Questions to the user. These wait for the answer, and nothing else goes on meanwhile.

#include <QString>

namespace jobsmith::cli {

/// Whether there is someone to ask.
bool isInteractive();

/// A line of stdin, without its line break. The question is shown only on a terminal.
QString ask(const QString &question);
/// Like ask(), but a terminal does not show what is typed.
QString askSecretly(const QString &question);
/// False without a terminal.
bool askYesOrNo(const QString &question);

} // namespace jobsmith::cli
