#include "shell.h"

#include "core/base/platform/platform.h"

#include <QDir>
#include <QRegularExpression>

namespace opwright {
namespace {

QString inSingleQuotes(QString text)
{
    // PowerShell takes the curly ones for quotes too.
    static const QRegularExpression quote(R"((['\x{2018}-\x{201B}]))");
    return '\'' + text.replace(quote, R"(\1\1)") + '\'';
}

QString quotedForPowerShell(const QString& word)
{
    static const QRegularExpression path(R"(\A[A-Za-z]:/)");
    // PowerShell splits a word such as -Da.b at the dot, and may read one such as 8.0 as a number.
    static const QRegularExpression plain(
        R"(\A(?:-\w+|(?:--|[A-Za-z_/\\])[A-Za-z0-9_+:./\\=-]*)\z)");
    const QString text = word.contains(path) ? QDir::toNativeSeparators(word) : word;
    return text.contains(plain) ? text : inSingleQuotes(text);
}

} // namespace

bool isPowerShell(const QString& shell)
{
    return shell == "powershell" || shell == "pwsh";
}

QString quotedWord(const QString& word, const QString& shell)
{
    return isPowerShell(shell) ? quotedForPowerShell(word) : platform::quoteForShell(word, shell);
}

QString commandLine(QStringList words, const QString& shell)
{
    for (QString& word : words)
        word = quotedWord(word, shell);
    return words.join(' ');
}

QString runnable(const QString& line, const QString& shell)
{
    const bool isQuoted = line.startsWith('\'') || line.startsWith('"');
    return isPowerShell(shell) && isQuoted ? "& " + line : line;
}

QString variableCommand(const QString& name, const QString& value, const QString& shell)
{
    static const QRegularExpression specialToCmd(R"([&|<>^()])");
    const QString assignment = name + '=' + value;
    if (isPowerShell(shell))
        return "$env:" + name + " = " + inSingleQuotes(value);
    if (shell == "cmd")
        return "set " + (value.contains(specialToCmd) ? '"' + assignment + '"' : assignment);
    if (shell == "fish")
        return "set -x " + name + ' ' + quotedWord(value, shell);
    return shell.endsWith("csh") ? "setenv " + name + ' ' + quotedWord(value, shell)
                                 : "export " + name + '=' + quotedWord(value, shell);
}

} // namespace opwright
