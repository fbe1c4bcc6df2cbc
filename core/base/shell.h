#pragma once

#include <QStringList>

namespace opwright {

// Commands for users to paste. `shell` is the name of theirs; by default /bin/sh, or cmd on
// Windows.

QString quotedWord(const QString& word, const QString& shell);
/// The words as that shell needs them.
QString commandLine(QStringList words, const QString& shell = {});
/// A line whose words are quoted already, with what the shell needs to start the first.
QString runnable(const QString& line, const QString& shell);
QString variableCommand(const QString& name, const QString& value, const QString& shell);
bool isPowerShell(const QString& shell);

} // namespace opwright
