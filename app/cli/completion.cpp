#include "arguments.h"
#include "core/engine/engine.h"
#include "core/wording/wording.h"

namespace opwright::cli {
namespace {

/// What may follow a word. After any other option that takes a value, shells offer files.
QMap<QString, QStringList> wordsAfter()
{
    const Engine engine;
    const QStringList ides{"pycharm", "vscode"};
    return {{"opwright", mapped(allCommands(), &CommandSpec::name)},
            {"cache", {"info", "clear"}},
            {"ide", {"install", "remove"}},
            {"ide install", ides},
            {"ide remove", ides},
            {"completion", {"bash", "zsh", "fish", "powershell"}},
            {"--ops", mapped(engine.usualPackage().recipe.catalog.presets, &Preset::name) +
                          QStringList{"all"} + mapped(engine.usualPackage().ops, &Op::name)},
            {"--accelerator", {"cuda", "cpu"}},
            {"--engine", {"fast", "stock"}},
            {"--cpu-level", cpuLevels()},
            {"--allow", {"system", "torch", "drop", "break", "publisher"}}};
}

/// Rows for a shell's switch, in which %1 is a key and %2 its words. A command's options are under
/// "--" and its name.
QString rowsOf(const QString& pattern)
{
    QMap<QString, QStringList> words = wordsAfter();
    for (const CommandSpec& command : allCommands())
        words["-- " + command.name] =
            (QStringList{"help"} + command.options).replaceInStrings(QRegularExpression("^"), "--");
    return mapped(words.keys(),
                  [&](const QString& key) { return pattern.arg(key, words[key].join(' ')); })
        .join('\n');
}

// Each script looks up the command's options, the last option's values, or else what follows the
// words so far.

QString bashScript()
{
    return "_opwright() {\n"
           "  local word=${COMP_WORDS[COMP_CWORD]} last=${COMP_WORDS[COMP_CWORD-1]} key words\n"
           "  key=${COMP_WORDS[1]}\n"
           "  ((COMP_CWORD == 2)) || key=\"$key $last\"\n"
           "  [[ $last != --* ]] || key=$last\n"
           "  [[ $word != -* ]] || key=\"-- ${COMP_WORDS[1]}\"\n"
           "  ((COMP_CWORD > 1)) || key=opwright\n"
           "  case $key in\n" +
           rowsOf("    '%1') words='%2' ;;") +
           "\n"
           "  esac\n"
           "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
           "}\n"
           "complete -o default -F _opwright opwright";
}

QString fishScript()
{
    return "function __opwright\n"
           "  set -l before (commandline -opc)\n"
           "  set -l key \"$before[2..-1]\"\n"
           "  string match -q -- '--*' $before[-1]; and set key $before[-1]\n"
           "  string match -q -- '-*' (commandline -ct); and set key \"-- $before[2]\"\n"
           "  set -q before[2]; or set key opwright\n"
           "  switch $key\n" +
           rowsOf("    case '%1'; string split ' ' -- '%2'") +
           "\n"
           "    case '*'; __fish_complete_path (commandline -ct)\n"
           "  end\n"
           "end\n"
           "complete -c opwright -f -a '(__opwright)'";
}

QString powerShellScript()
{
    return "Register-ArgumentCompleter -Native -CommandName opwright -ScriptBlock {\n"
           "  param($word, $line, $cursor)\n"
           "  $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } "
           "| ForEach-Object { \"$_\" })\n"
           "  $key = ($before | Select-Object -Skip 1) -join ' '\n"
           "  if ($before[-1] -like '--*') { $key = $before[-1] }\n"
           "  if ($word -like '-*') { $key = \"-- $($before[1])\" }\n"
           "  if ($before.Count -eq 1) { $key = 'opwright' }\n"
           "  $words = @{\n" +
           rowsOf("    '%1' = '%2'") +
           "\n"
           "  }\n"
           "  -split $words[\"$key\"] | Where-Object { $_.StartsWith($word) }\n"
           "}";
}

} // namespace

QString completionScript(const QString& shell)
{
    if (shell == "bash")
        return bashScript();
    if (shell == "zsh")
        return "(( $+functions[compdef] )) || { autoload -U compinit && compinit }\nautoload -U "
               "bashcompinit && bashcompinit\n" +
               bashScript();
    if (shell == "fish")
        return fishScript();
    if (shell == "powershell")
        return powerShellScript();
    throw usageError(Text::tr("'completion' takes bash, zsh, fish or powershell."));
}

} // namespace opwright::cli
