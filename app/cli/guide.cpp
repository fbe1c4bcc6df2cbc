#include "commands.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

QString askOr(Console& console, const QString& question, const QString& fallback)
{
    const QString prompt = question + " [" + fallback + ']';
    if (!platform::isInteractive()) {
        console.say(prompt);
        return fallback;
    }
    const QString reply = console.ask(prompt);
    return reply.isEmpty() ? fallback : reply;
}

/// Asks until the answers make sense; a mistyped path should not end the guide.
Assessment assessAnswers(Run& run, const std::function<Request()>& askUser)
{
    while (true) {
        try {
            return run.engine.assess(askUser());
        } catch (const Failure& failure) {
            if (!platform::isInteractive())
                throw;
            run.console.say(describe(run.engine.forThisHost({failure.finding})));
        }
    }
}

void listEnvironments(const QList<Interpreter>& environments, Console& console)
{
    for (qsizetype index = 0; index < environments.size(); ++index) {
        const Interpreter& row = environments[index];
        QStringList title{row.path, wordFor(row.relevance), wordFor(row.nextTask())};
        title.removeAll(QString());
        QStringList lines{QString("  %1. ").arg(index + 1) + title.join("  |  "),
                          "Python " + row.version + ", " + torchText(row.torch), installedText(row),
                          remarkOn(row)};
        console.say(nonEmpty(lines).join("\n     "));
    }
}

/// `task` becomes what the chosen one needs.
Request askEnvironment(Run& run, const QList<Interpreter>& environments, Task& task)
{
    // Choosing one starts it, and a project's files can come from anyone.
    const bool hasDefault =
        !environments.isEmpty() &&
        (platform::isInteractive() || environments.first().relevance != Relevance::Project);
    const QString reply =
        askOr(run.console, Text::tr("A number, a path, or 'new' for a new environment"),
              hasDefault ? "1" : "new");
    task = Task::SetUp;
    if (reply == "new")
        return {.newEnvironment = askOr(run.console, Text::tr("Its folder"), "~/venvs/deepspeed")};
    Request given = Engine::meaningOf(reply) == PathMeaning::Project ? Request{.project = reply}
                                                                     : Request{.python = reply};
    if (const int number = reply.toInt(); number >= 1 && number <= environments.size()) {
        task = environments[number - 1].nextTask();
        given = environments[number - 1].startingRequest();
    }
    Findings aboutProject;
    Request request = run.engine.requestFor(task, given, aboutProject);
    run.console.say(describe(aboutProject).trimmed());
    return request;
}

Request askGoal(Run& run, const Request& before)
{
    const QList<Preset>& presets = Engine::usualPackage().recipe.catalog.presets;
    QStringList goals = textsOf(mapped(presets, &Preset::title));
    goals << Text::tr("My configuration") << Text::tr("Another package");
    for (qsizetype index = 0; index < goals.size(); ++index)
        run.console.say(QString("  %1. ").arg(index + 1) + goals[index]);
    const QString configured = QString::number(presets.size() + 1);
    const QString usual =
        !before.first().config.isEmpty() ? configured
        : before.first().ops.isEmpty() || before.first().ops == QStringList{trainingName}
            ? "1"
            : before.first().ops.join(',');
    const QString reply = askOr(run.console, Text::tr("A number, or the names of ops"), usual);
    if (reply == usual && reply != configured)
        return before;

    Request request = before.withoutGoal();
    if (reply == configured)
        run.engine.chooseConfig(
            request,
            askOr(run.console, Text::tr("Its file"),
                  before.first().config.isEmpty() ? "ds_config.json" : before.first().config));
    else if (reply.toInt() == goals.size())
        request = before.forPackages(
            {askOr(run.console, Text::tr("Its name, folder or git address"), ".")});
    else
        request.first().ops = presets.value(reply.toInt() - 1, {reply})
                                  .name.split(QRegularExpression(R"([,\s]+)"), Qt::SkipEmptyParts);
    return request;
}

} // namespace

Status runGuide(Run& run)
{
    Console& console = run.console;
    console.say("== " + Text::tr("Which environment?"));
    const QList<Interpreter> all = run.engine.environments(Engine::currentProject());
    const QList<Interpreter> shown = filtered(all, &Interpreter::isWorthShowing);
    listEnvironments(shown, console);
    if (all.size() > shown.size())
        console.say(
            Text::tr("'opwright scan' also lists those that have no torch or cannot be used."));
    Task task = Task::SetUp;
    Assessment assessment = assessAnswers(run, [&] { return askEnvironment(run, shown, task); });

    if (task == Task::SetUp || task == Task::AddOps) {
        console.say("\n== " + Text::tr("What do you want to do?"));
        assessment = assessAnswers(run, [&] { return askGoal(run, assessment.common().request); });
    }
    const bool canAsk = platform::isInteractive();
    Run install{{.command = "install", .dryRun = !canAsk}, run.engine, console};
    assessment = run.engine.settleTarget(assessment, install.user);

    console.say("\n== " + Text::tr("Review"));
    const Status status = reviewAndRun(assessment, install);
    if (!canAsk)
        console.say(
            Text::tr("There is no terminal to ask in, so nothing was changed. Use 'opwright "
                     "install' with --yes."));
    return status;
}

} // namespace opwright::cli
