#include "arguments.h"
#include "core/wording/wording.h"

namespace opwright::cli {
namespace {

QString examplesText(const QString& command, const QStringList& examples)
{
    QString text = '\n' + Text::tr("Examples:") + '\n';
    for (const QString& words : examples)
        text += "  " + QString("opwright " + command + ' ' + words).simplified() + '\n';
    return text;
}

} // namespace

QList<CommandSpec> allCommands()
{
    const QStringList choices{"python",      "project",     "ops",       "config",   "deepspeed",
                              "source",      "accelerator", "arch",      "cuda",     "compiler",
                              "jobs",        "engine",      "cpu-level", "launcher", "debug-info",
                              "no-pin",      "from-ide",    "package",   "set",      "no-deps",
                              "wheels-from", "from-source"};
    const QStringList changing{"fix", "allow", "dry-run", "yes", "json"};
    const QStringList ofProject{"file", "extra", "group", "torch"};
    const QStringList ofTools{"python",   "project", "accelerator", "arch",  "cuda",
                              "compiler", "jobs",    "fix",         "allow", "yes"};
    return {
        {"guide",
         "",
         Text::tr("Go through the wizard's five steps in the terminal"),
         {"jobs", "yes"},
         {"", "--jobs 4"}},
        {"scan",
         "",
         Text::tr("List interpreters, torch builds, CUDA toolkits, compilers and GPUs"),
         {"project", "json"},
         {"", "--project . --json"}},
        {"check",
         "[--python PATH]",
         Text::tr("Say which ops can be built, and why not"),
         choices + ofProject + QStringList{"pin", "all-ops", "deep", "fix", "allow", "yes", "json"},
         {"--python ~/venvs/ml", "--all-ops", "--project . --config ds_config.json --deep"}},
        {"setup",
         "[DIR]",
         Text::tr("Make a whole project run, or mend what has drifted"),
         without(choices, QStringList{"deepspeed", "source", "no-deps"}) + changing + ofProject +
             QStringList{"new-env", "all", "editable", "skip-failed", "pin"},
         {"", "~/code/trainer --extra deepspeed --arch H100", "--file environment.yml --all",
          "--dry-run"}},
        {"build",
         "[--python PATH] --out DIR",
         Text::tr("Build a wheel"),
         without(choices, QStringList{"wheels-from"}) + changing +
             QStringList{"out", "skip-failed"},
         {"--python ~/venvs/ml --arch 9.0 --cpu-level x86-64-v3 --out wheels"}},
        {"install",
         "[--python PATH]",
         Text::tr("Build, install and run the ops"),
         choices + changing +
             QStringList{"new-env", "wheel", "add", "editable", "skip-failed", "pin"},
         {"", "--python ~/venvs/ml --ops offload --fix", "--project . --arch H100",
          "--add --ops cpu_lion", "--package causal-conv1d", "--package . --editable",
          "--package flash-attn --wheels-from /shared/wheels",
          "--package deepspeed --package ./submodules/rasterizer", "--new-env ~/venvs/deepspeed",
          "--python ~/venvs/ml --wheel wheels/deepspeed-*.whl"}},
        {"rebuild",
         "[--python PATH]",
         Text::tr("Repeat the last install for today's torch, or finish an interrupted one"),
         choices + changing + QStringList{"skip-failed", "pin"},
         {"--python ~/venvs/ml"}},
        {"rollback",
         "[--python PATH]",
         Text::tr("Undo the last install, or an interrupted one"),
         {"python", "project", "package", "dry-run", "yes", "json"},
         {"--python ~/venvs/ml", "--package gsplat"}},
        {"history", "", Text::tr("List past jobs with their results and logs"), {"json"}, {""}},
        {"unpin",
         "[--package NAME]",
         Text::tr("Take a package's pinned wheels out of a project"),
         {"project", "package", "dry-run", "yes", "json"},
         {"--package causal-conv1d"}},
        {"run",
         "[--python PATH] -- COMMAND",
         Text::tr("Run a command with the environment and a checked toolchain"),
         ofTools,
         {"-- python train.py", "--python ~/venvs/ml --arch H100 -- make"}},
        {"env",
         "[--python PATH]",
         Text::tr("Print the variables that run would set"),
         ofTools + QStringList{"json"},
         {"--python ~/venvs/ml"}},
        {"verify",
         "[--python PATH]",
         Text::tr("Run the installed ops against plain torch"),
         {"python", "project", "package", "all", "ops", "json"},
         {"--python ~/venvs/ml"}},
        {"diagnose",
         "FILE|-",
         Text::tr("Explain any build or run-time log"),
         {"python", "project", "fix", "allow", "yes", "json"},
         {"build.log", "train.log --python ~/venvs/ml --fix"}},
        {"report",
         "[--python PATH] --out FILE",
         Text::tr("Describe this setup, or compare two"),
         choices + QStringList{"out", "log", "no-redact", "dry-run", "compare", "json"},
         {"--python ~/venvs/ml --out setup.html", "--compare works.html fails.zip"}},
        {"ide",
         "install|remove IDE",
         Text::tr("Add Opwright to pycharm or vscode, or remove it"),
         {"project", "dry-run", "yes", "json"},
         {"install pycharm", "install vscode --project ."}},
        {"cache",
         "info|clear",
         Text::tr("Show or free the disk space that Opwright uses"),
         {"json"},
         {"info"}},
        {"completion",
         "SHELL",
         Text::tr("Print the script that completes commands in bash, zsh, fish or powershell"),
         {},
         {"bash"}},
    };
}

QList<QCommandLineOption> allOptions()
{
    return {
        {"python", Text::tr("The interpreter, or its environment's folder"), "PATH"},
        {"project", Text::tr("A project: use its environment, its pins and its configuration"),
         "DIR"},
        {"new-env", Text::tr("Make a new environment with a suitable torch here"), "DIR"},
        {"package", Text::tr("A package's name, folder or git address; give it once for each"),
         "WHICH"},
        {"set", Text::tr("A variable for the builds, or as PACKAGE:NAME=VALUE for one of them"),
         "NAME=VALUE"},
        {"no-deps", Text::tr("Leave out the packages that an extension needs only to run")},
        {"all",
         Text::tr("Every package with compiled code; for setup, also those that are not declared")},
        {"editable", Text::tr("Put the modules into the checkout, as pip install -e does")},
        {"file", Text::tr("A file that says what the project needs; give it once for each"),
         "FILE"},
        {"extra", Text::tr("One of the project's extras"), "NAME"},
        {"group", Text::tr("One of the project's groups, or a pixi environment"), "NAME"},
        {"torch", Text::tr("A release of torch in place of the project's own"), "VERSION"},
        {"ops", Text::tr("Op names, training, offload, inference or all"), "A,B"},
        {"add", Text::tr("Keep the installed ops, and build the chosen ones beside them")},
        {"config", Text::tr("Choose the ops that this training file or model needs"), "FILE"},
        {"deepspeed", Text::tr("The release to build, or latest, whatever is pinned or installed"),
         "VERSION"},
        {"source", Text::tr("Your own source archive or checkout; it stays untouched"), "PATH"},
        {"wheel", Text::tr("Install this wheel instead of building one"), "FILE"},
        {"wheels-from", Text::tr("Also look for a wheel in this folder, page or index"), "DIR|URL"},
        {"from-source", Text::tr("Build, even where a published wheel fits")},
        {"accelerator", Text::tr("What to build for"), "cuda|cpu"},
        {"arch", Text::tr("GPUs or their architectures, such as H100, sm_80 or \"8.6;9.0\""),
         "LIST"},
        {"cuda", Text::tr("The CUDA toolkit's folder"), "DIR"},
        {"compiler", Text::tr("The C++ compiler, or portable for one that Opwright downloads"),
         "PATH"},
        {"jobs", Text::tr("How many compilers run at once"), "N"},
        {"engine", Text::tr("Opwright's own engine, or pip's"), "fast|stock"},
        {"cpu-level", Text::tr("native, or x86-64-v3 or x86-64-v4 for other machines"), "LEVEL"},
        {"launcher", Text::tr("A compiler launcher such as sccache, or none"), "PROGRAM"},
        {"debug-info", Text::tr("Keep debug information in the ops")},
        {"skip-failed",
         Text::tr("Keep the ops and packages that pass if others fail; the status is then 1")},
        {"pin", Text::tr("Have the project keep the wheel, also in a requirements.txt")},
        {"no-pin", Text::tr("Leave the project's files alone")},
        {"log", Text::tr("The log of the error that you are reporting"), "FILE"},
        {"from-ide",
         Text::tr(
             "List errors and warnings as an IDE's problems, and take answers from its console")},
        {"all-ops", Text::tr("List every op with its state, and not only the chosen ones")},
        {"deep", Text::tr("Also build and run a small extension with this toolchain")},
        {"out", Text::tr("The wheel's folder, or the report's .html, .md, .json or .zip"), "PATH"},
        {"compare", Text::tr("Show what differs between two saved reports, named after it")},
        {"no-redact", Text::tr("Keep your home folder, names, tokens and passwords")},
        {"fix", Text::tr("Apply fixes to what is in the way, and go on")},
        {"allow", Text::tr("Let --fix --yes also use: system, torch, drop, break, publisher"),
         "KINDS"},
        {"dry-run", Text::tr("Show what would be changed or written, and stop")},
        {"yes", Text::tr("Accept the changes without being asked")},
        {"json", Text::tr("Print the result as one JSON object")},
    };
}

Failure usageError(const QString& detail)
{
    return badInput(Cause::BadOption, fact::detail(detail));
}

CommandSpec commandNamed(const QString& name)
{
    for (const CommandSpec& command : allCommands()) {
        if (command.name == name)
            return command;
    }
    throw usageError(Text::tr("'%1' is not a command.").arg(name));
}

QString helpText(const QString& command)
{
    if (command.isEmpty()) {
        QString text = Text::tr("Opwright compiles, installs and proves DeepSpeed's ops and other "
                                "torch extensions.") +
                       "\n\n";
        for (const CommandSpec& each : allCommands())
            text += "  opwright " + (each.name + ' ' + each.usage).leftJustified(34) + "  " +
                    each.purpose + '\n';
        text += examplesText({}, {"setup", "check --python ~/venvs/ml",
                                  "install --python ~/venvs/ml", "diagnose build.log"});
        return text + '\n' +
               Text::tr("Without --python or --project, it takes the activated environment, or "
                        "else this folder's project.") +
               '\n' + Text::tr("'opwright COMMAND --help' lists a command's options.");
    }
    const CommandSpec spec = commandNamed(command);
    QString text = "opwright " + spec.name + ' ' + spec.usage + '\n' + spec.purpose + '\n';
    for (const QCommandLineOption& option : allOptions()) {
        const QString name = option.names().first();
        if (spec.options.contains(name))
            text += "\n  --" + (name + ' ' + option.valueName()).leftJustified(21) + "  " +
                    option.description();
    }
    return text.trimmed() + '\n' + examplesText(spec.name, spec.examples);
}

} // namespace opwright::cli
