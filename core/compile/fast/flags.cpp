#include "flags.h"

#include "core/base/lists.h"

#include <QDir>
#include <QProcess>

namespace opwright {

QList<Flag> parseFlags(const QStringList& words)
{
    static const QRegularExpression option(
        R"(\A(?|(-X[\w-]+|--[\w-]+-options|-mllvm|-gencode|--generate-code|-arch|)"
        R"(--gpu-architecture|-code|--gpu-code|-ccbin|--compiler-bindir|-t|--threads|--param|)"
        R"(--include-path|--system-include|--pre-include|--options-file|-optf)(?:=(.*))?)"
        R"(|(-isystem|-iquote|-idirafter|-include|-imacros|-[IDUL])=?(.+)?)\z)",
        QRegularExpression::DotMatchesEverythingOption);
    QList<Flag> flags;
    for (qsizetype index = 0; index < words.size(); ++index) {
        const auto match = option.match(words[index]);
        Flag flag{{words[index]}, match.hasMatch() ? match.captured(1) : words[index]};
        if (match.hasCaptured(2)) {
            flag.value = match.captured(2);
        } else if (match.hasMatch() && index + 1 < words.size()) {
            flag.value = words[++index];
            flag.words << flag.value;
        }
        flags << flag;
    }
    return flags;
}

QStringList wordsOf(const QList<Flag>& flags)
{
    return concatenated(flags, &Flag::words);
}

bool addsIncludeDir(const Flag& flag)
{
    static const QStringList names{"-I",         "-isystem",       "-iquote",
                                   "-idirafter", "--include-path", "--system-include"};
    return names.contains(flag.name);
}

bool addsDebugInfo(const Flag& flag)
{
    static const QRegularExpression debugFlag(R"(^(-g(gdb|dwarf-\d)?[0-3]?|-lineinfo)$)");
    return flag.name.contains(debugFlag);
}

bool forcesHeader(const Flag& flag)
{
    return flag.name == "-include" || flag.name == "-imacros" || flag.name == "--pre-include";
}

QStringList includeDirsIn(const QStringList& flags)
{
    return mapped(filtered(parseFlags(flags), addsIncludeDir), &Flag::value);
}

QStringList includeDirsAt(const QString& folder, const QStringList& flags)
{
    return mapped(includeDirsIn(flags),
                  [&](const QString& each) { return QDir(folder).filePath(each); });
}

QStringList foldersOutside(const QStringList& trees, const QStringList& folders)
{
    return filtered(folders, [&](const QString& folder) {
        return std::ranges::none_of(
            trees, [&](const QString& tree) { return (folder + '/').startsWith(tree + '/'); });
    });
}

QStringList forcedHeadersIn(const QStringList& flags)
{
    return mapped(filtered(parseFlags(flags), forcesHeader), &Flag::value);
}

bool readUnlistedFiles(const QStringList& flags)
{
    static const QRegularExpression reading(
        R"((?:^|[=,\s])(?:@|--options-file|-optf|--?specs|-fplugin|-f(?:auto-profile|profile-\w*-?use)|-fsanitize-\w+list|-M(?:MD?|F)\b))");
    return !flags.filter(reading).isEmpty();
}

QStringList withNvccVariables(const QStringList& flags, const Variables& variables)
{
    return QProcess::splitCommand(variables.value("NVCC_PREPEND_FLAGS")) + flags +
           QProcess::splitCommand(variables.value("NVCC_APPEND_FLAGS"));
}

Variables withoutNvccVariables(Variables variables)
{
    variables.remove("NVCC_PREPEND_FLAGS");
    variables.remove("NVCC_APPEND_FLAGS");
    return variables;
}

QStringList corrected(QStringList flags, const Correction& correction, bool isCuda)
{
    for (QString& flag : flags)
        flag = correction.replacedFlags.value(flag, flag);
    return flags + correction.compileFlags + (isCuda ? correction.cudaFlags : QStringList());
}

} // namespace opwright
