#include "arguments.h"

#include "core/wording/wording.h"

#include <QCommandLineParser>

namespace opwright::cli {
namespace {

Request requestFrom(const QCommandLineParser& parser, bool isSetup)
{
    Request request{
        .python = parser.value("python"),
        .newEnvironment = parser.value("new-env"),
        .outputFolder = parser.value("out"),
        .tools = {chosenAccelerator(parser.value("accelerator")), parser.values("arch").join(';'),
                  parser.value("cuda"), parser.value("compiler"), parser.value("jobs").toInt(),
                  parser.value("engine") == "stock" ? BuildMethod::Stock : BuildMethod::Fast,
                  parser.value("cpu-level"), parser.value("launcher"), parser.isSet("debug-info")},
        .skipFailed = parser.isSet("skip-failed"),
        .wheels = {parser.values("wheels-from"), parser.isSet("from-source")}};
    // Every package gets these, and the engine leaves each with those that it takes.
    Wanted shared{.source = parser.value("source"),
                  .release = parser.value("deepspeed"),
                  .ops = parser.values("ops").join(',').split(QRegularExpression(R"([,\s]+)"),
                                                              Qt::SkipEmptyParts),
                  .config = parser.value("config"),
                  .withoutRequirements = parser.isSet("no-deps")};
    const auto reject = [&](const QString& option, const QString& allowed) {
        throw badInput(Cause::BadOptionValue, fact::option("--" + option) +
                                                  fact::value(parser.value(option)) +
                                                  fact::allowed(allowed));
    };
    if (parser.isSet("jobs") && request.tools.jobs < 1)
        reject("jobs", Text::tr("a whole number from 1"));
    if (parser.isSet("engine") && request.tools.method == BuildMethod::Fast &&
        parser.value("engine") != "fast")
        reject("engine", "fast, stock");
    if (parser.isSet("ops") && shared.ops.isEmpty())
        reject("ops", Text::tr("op names"));
    for (const QString& setting : parser.values("set")) {
        if (!setting.contains('='))
            reject("set", "NAME=VALUE");
        shared.settings[setting.section('=', 0, 0)] = setting.section('=', 1);
    }
    if (parser.isSet("config"))
        shared.ops << configuredOpsName;
    if (parser.isSet("pin") || parser.isSet("no-pin"))
        request.pinning = parser.isSet("pin") ? Pinning::Always : Pinning::Never;
    shared.isEditable = parser.isSet("editable");
    const auto listOf = [&](const char* option) {
        return parser.values(option).join(',').split(',', Qt::SkipEmptyParts);
    };
    const SetupChoices choices{
        parser.values("file"), listOf("extra"), listOf("group"), parser.value("torch"), {},
        parser.isSet("all")};
    if (parser.isSet("torch") &&
        !choices.torch.contains(QRegularExpression(R"(\A\d+(\.\d+){1,2}(\+\w+)?\z)")))
        reject("torch", Text::tr("a release such as 2.11.0"));
    if (isSetup || parser.isSet("file") || parser.isSet("extra") || parser.isSet("group") ||
        parser.isSet("torch")) {
        request.setup = choices;
        request.setup->added = parser.values("package");
        request.forEach = shared;
        return request;
    }
    QList<Wanted> named;
    for (const auto& [option, field] :
         {std::pair("package", &Wanted::spec), {"wheel", &Wanted::wheel}}) {
        for (const QString& value : parser.values(option))
            named.emplace_back(shared).*field = value;
    }
    request.packages = named.isEmpty() ? QList<Wanted>{shared} : named;
    return request;
}

void allowOnly(const QCommandLineParser& parser, const QString& option, const QStringList& others)
{
    for (const QString& other : parser.optionNames()) {
        if (parser.isSet(option) && other != option && !others.contains(other))
            throw badInput(Cause::BadOptionPair,
                           fact::first("--" + option) + fact::second("--" + other));
    }
}

void checkOptions(const QCommandLineParser& parser, const CommandSpec& command)
{
    for (const QCommandLineOption& option : allOptions()) {
        const QString name = option.names().first();
        if (!parser.isSet(name))
            continue;
        if (!command.options.contains(name))
            throw usageError(Text::tr("'%1' does not take --%2.").arg(command.name, name));
        // An unset shell variable must not turn into a default. An IDE has no value for a remote
        // interpreter.
        const bool mayBeEmpty =
            name == "python" && parser.isSet("from-ide") && parser.isSet("project");
        if (!option.valueName().isEmpty() && !mayBeEmpty &&
            std::ranges::any_of(parser.values(name),
                                [](const QString& value) { return value.trimmed().isEmpty(); }))
            throw usageError(Text::tr("--%1 needs a value.").arg(name));
    }
    allowOnly(parser, "wheel",
              {"python", "project", "new-env", "skip-failed", "pin", "no-pin", "no-deps",
               "from-ide", "fix", "allow", "dry-run", "yes", "json"});
    allowOnly(parser, "compare", {"json"});
    if (command.name == "verify")
        allowOnly(parser, "all", {"python", "project", "json"});
    if ((command.name == "rollback" || command.name == "unpin") &&
        parser.values("package").size() > 1)
        throw usageError(Text::tr("'%1' takes one --package.").arg(command.name));
    if (parser.isSet("compare"))
        return;
    for (const auto& [one, other] : {std::pair("--pin", "--no-pin"),
                                     {"--add", "--new-env"},
                                     {"--from-source", "--wheels-from"}}) {
        if (parser.isSet(QString(one).mid(2)) && parser.isSet(QString(other).mid(2)))
            throw badInput(Cause::BadOptionPair, fact::first(one) + fact::second(other));
    }
    if (parser.isSet("add") && parser.isSet("package") && !parser.isSet("ops") &&
        !parser.isSet("config"))
        throw usageError(Text::tr("--add with --package needs --ops or --config."));
    if (parser.isSet("allow") && !parser.isSet("fix"))
        throw usageError(Text::tr("--allow needs --fix."));
    const bool isPreview = command.name == "report" && parser.isSet("dry-run");
    if (command.options.contains("out") && !parser.isSet("out") && !isPreview)
        throw usageError(Text::tr("'%1' needs --out.").arg(command.name));
}

void readOperands(QStringList words, bool compares, Invocation& invocation)
{
    if (invocation.command == "cache") {
        invocation.operand = words.isEmpty() ? QString() : words.takeFirst();
        if (invocation.operand != "info" && invocation.operand != "clear")
            throw usageError(Text::tr("'cache' takes info or clear."));
    }
    if (invocation.command == "completion" && !words.isEmpty())
        invocation.operand = words.takeFirst();
    if (invocation.command == "ide") {
        invocation.operand = words.value(0);
        invocation.ide = words.value(1);
        if ((invocation.operand != "install" && invocation.operand != "remove") ||
            (invocation.ide != "pycharm" && invocation.ide != "vscode"))
            throw usageError(Text::tr("'ide' takes install or remove, then pycharm or vscode."));
        words = words.mid(2);
    }
    if (invocation.command == "setup" && !words.isEmpty())
        invocation.operand = words.takeFirst();
    if (invocation.command == "run") {
        invocation.words = std::exchange(words, {});
        if (invocation.words.isEmpty())
            throw usageError(Text::tr("'run' needs a command after --."));
    }
    if (invocation.command == "diagnose") {
        invocation.operand = words.isEmpty() ? QString() : words.takeFirst();
        if (invocation.operand.isEmpty())
            throw usageError(Text::tr("'diagnose' needs a log file, or - for standard input."));
    }
    if (invocation.command == "report" && compares) {
        invocation.compared = std::exchange(words, {});
        if (invocation.compared.size() != 2)
            throw usageError(Text::tr("--compare needs two reports."));
    }
    if (!words.isEmpty())
        throw usageError(Text::tr("'%1' was not expected here.").arg(words.first()));
}

} // namespace

Invocation parseArguments(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions(allOptions() +
                      QList<QCommandLineOption>{QCommandLineOption(QStringList{"h", "help"}),
                                                QCommandLineOption("version")});
    if (!parser.parse(QStringList{"opwright"} + arguments))
        throw usageError(parser.errorText());
    QStringList words = parser.positionalArguments();
    if (parser.isSet("version"))
        return {"version"};
    if (words.value(0) == "help")
        return {"help", words.value(1)};
    if (parser.isSet("help") || arguments.isEmpty())
        return {"help", words.value(0)};
    if (words.isEmpty())
        throw usageError(Text::tr("No command was given."));

    const CommandSpec command = commandNamed(words.takeFirst());
    Invocation invocation{command.name};
    readOperands(words, parser.isSet("compare"), invocation);
    checkOptions(parser, command);

    invocation.request = requestFrom(parser, command.name == "setup");
    invocation.request.goal = command.name == "build" ? Goal::Build : Goal::Install;
    if (command.name == "report")
        invocation.operand = std::exchange(invocation.request.outputFolder, {});
    invocation.redact = !parser.isSet("no-redact");
    invocation.project = parser.value("project");
    if (command.name == "setup" && !invocation.operand.isEmpty() && parser.isSet("project"))
        throw usageError(Text::tr("'setup' takes a folder or --project, and not both."));
    if (command.name == "setup" && !invocation.operand.isEmpty())
        invocation.project = invocation.operand;
    invocation.namesPackage =
        std::ranges::any_of(QStringList{"package", "ops", "config", "deepspeed", "source"},
                            [&](const QString& name) { return parser.isSet(name); });
    const bool hasTarget =
        parser.isSet("python") || parser.isSet("project") || parser.isSet("new-env");
    invocation.needsTarget =
        !hasTarget && !parser.isSet("compare") &&
        (command.name == "diagnose" ? parser.isSet("fix") : command.options.contains("python"));
    invocation.fromIde = parser.isSet("from-ide");
    invocation.log = parser.value("log");
    invocation.json = parser.isSet("json");
    invocation.yes = parser.isSet("yes");
    invocation.dryRun = parser.isSet("dry-run");
    invocation.namesEngine = parser.isSet("engine");
    invocation.deep = parser.isSet("deep");
    invocation.listsAllOps = parser.isSet("all-ops");
    invocation.all = parser.isSet("all");
    invocation.adds = parser.isSet("add");
    invocation.fix = parser.isSet("fix");
    invocation.grants = parser.values("allow").join(',').split(',', Qt::SkipEmptyParts);
    const QStringList kinds{"system", "torch", "drop", "break", "publisher"};
    if (const QStringList unknown = without(invocation.grants, kinds); !unknown.isEmpty())
        throw badInput(Cause::BadOptionValue, fact::option("--allow") +
                                                  fact::value(unknown.first()) +
                                                  fact::allowed(kinds));
    invocation.request.wheels.asksThirdParties = invocation.grants.contains("publisher");
    return invocation;
}

} // namespace opwright::cli
