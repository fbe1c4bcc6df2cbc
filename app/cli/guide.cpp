#include "commands.h"
#include "core/base/host.h"
#include "core/wording/answer_words.h"
#include "core/wording/project_words.h"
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

struct EnvironmentChoices {
    QList<Interpreter> rows;
    QStringList broken;   ///< The paths of those whose torch was seen not to import.
    qsizetype usual = -1; ///< Negative where a new environment is the default.
};

/// Whether the user has activated it, or has had a job run in it.
bool hasBeenStarted(const Interpreter& row, const Engine& engine)
{
    return Host::current().variable("VIRTUAL_ENV") == platform::prefixOfPython(row.path) ||
           mapped(engine.history(), &JobRecord::python).contains(row.path);
}

/// The default is the first whose torch imports, which only starting it can show.
EnvironmentChoices withDefault(const QList<Interpreter>& rows, const Engine& engine,
                               const QStringList& broken = {})
{
    EnvironmentChoices choices{rows, broken};
    const auto suits = [&](const Interpreter& row) {
        if (!row.problem.isEmpty() || broken.contains(row.path))
            return false;
        // A project's files can come from anyone, so only the user may have its Python started.
        if (row.relevance == Relevance::Project && !hasBeenStarted(row, engine))
            return platform::isInteractive();
        QString error;
        const auto failure = failureOf(
            [&] { error = engine.assess({.python = row.path}).common().environment.torchError; });
        if (!error.isEmpty())
            choices.broken << row.path;
        return !failure && error.isEmpty();
    };
    if (const Interpreter* row = firstWhere(rows, suits))
        choices.usual = row - rows.constData();
    return choices;
}

void listEnvironments(const EnvironmentChoices& choices, Console& console)
{
    console.sayNumbered(mapped(choices.rows, [&](const Interpreter& row) {
        const bool isBroken = choices.broken.contains(row.path);
        const QStringList title{
            environmentName(row.path, row.project), wordFor(row.relevance),
            wordFor(isBroken || row.hasBrokenTorch() ? Task::Repair : row.nextTask())};
        return QStringList{nonEmpty(title).join(" · "),
                           "Python " + row.version + ", " + torchText(row.torch), row.path,
                           installedText(row),
                           isBroken ? Text::tr("Its torch does not import.") : remarkOn(row)};
    }));
}

/// `task` becomes what the chosen one needs.
Request askEnvironment(Run& run, const EnvironmentChoices& choices, Task& task)
{
    const QString reply =
        askOr(run.console, Text::tr("A number, a path, or 'new' for a new environment"),
              choices.usual < 0 ? "new" : QString::number(choices.usual + 1));
    task = Task::SetUp;
    Request given = Engine::meaningOf(reply) == PathMeaning::Project ? Request{.project = reply}
                                                                     : Request{.python = reply};
    if (const int number = reply.toInt(); number >= 1 && number <= choices.rows.size()) {
        task = choices.rows[number - 1].nextTask();
        given = choices.rows[number - 1].startingRequest();
    }
    given.tools.jobs = run.invocation.request.tools.jobs;
    if (reply == "new")
        return {.newEnvironment = askOr(run.console, Text::tr("Its folder"), "~/venvs/deepspeed"),
                .tools = given.tools};
    Findings aboutProject;
    Request request = run.engine.requestFor(task, given, aboutProject);
    if (!aboutProject.isEmpty())
        run.console.say(describe(aboutProject).trimmed());
    return request;
}

Assessment chooseEnvironment(Run& run, Task& task)
{
    Console& console = run.console;
    const QList<Interpreter> all = run.engine.environments(Engine::currentProject());
    EnvironmentChoices choices =
        withDefault(filtered(all, &Interpreter::isWorthShowing), run.engine);
    console.say(
        Text::tr("This machine") + '\n' +
        describe(machineRows(run.engine.machine(), choices.rows.value(choices.usual).torch)));
    console.say(choices.rows.isEmpty() ? Text::tr("No environment with torch was found.")
                                       : Text::tr("Your environments"));
    listEnvironments(choices, console);
    if (all.size() > choices.rows.size())
        console.say(
            Text::tr("'opwright scan' also lists those that have no torch or cannot be used."));
    while (true) {
        Assessment chosen = assessAnswers(run, [&] { return askEnvironment(run, choices, task); });
        const Environment& environment = chosen.common().environment;
        const Interpreter usual = choices.rows.value(choices.usual);
        if (environment.torchError.isEmpty() || environment.python != usual.path)
            return chosen;
        // The default was a project's own, which could not be tried until the user had taken it.
        console.say(Text::tr("The torch of %1 does not import. Choose it again to repair it, or "
                             "choose another environment.")
                        .arg(environmentName(usual.path, usual.project)));
        choices = withDefault(choices.rows, run.engine, choices.broken << usual.path);
    }
}

struct GoalChoice {
    QStringList lines;
    std::function<Request()> request;
};

/// Its ops with their states here. The assessment of a project or of another package has none.
QString opsOfPreset(const Preset& preset, const Assessment& assessment)
{
    PackageAssessment trial = assessment.packages.value(0);
    if (assessment.groundwork || trial.ops.isEmpty() ||
        !trial.situation.package.findPreset(preset.name))
        return preset.ops.join(", ");
    trial.select({preset.name});
    const QList<OpVerdict> ops = filtered(trial.ops, &OpVerdict::selected);
    const auto groupOf = [&](const QString& state) {
        const auto hasState = [&](const OpVerdict& op) { return wordFor(op) == state; };
        return state + ": " + mapped(filtered(ops, hasState), &OpVerdict::name).join(", ");
    };
    const QStringList states = distinct(mapped(ops, qOverload<const OpVerdict&>(wordFor)));
    return ops.isEmpty() ? Text::tr("None of its ops is available here.")
                         : mapped(states, groupOf).join(" · ");
}

Request requestForOps(const Request& before, const QString& names)
{
    Request request = before.withoutGoal();
    request.first().ops = names.split(QRegularExpression(R"([,\s]+)"), Qt::SkipEmptyParts);
    return request;
}

/// The first is the default: what the project or the last install has chosen, or else training.
QList<GoalChoice> goalsFor(Run& run, const Assessment& assessment)
{
    const Request& before = assessment.common().request;
    const Wanted& wanted = before.first();
    const Package& usual = Engine::usualPackage();
    const auto keep = [&before] { return before; };
    const auto chosenOps = concatenated(assessment.packages, &PackageAssessment::selectedOps);
    QList<GoalChoice> goals;
    if (const auto& work = assessment.groundwork)
        goals.append(
            {{titleOfNeeds(*work),
              mapped(filtered(work->dependencies, &Dependency::isCompiled), &Dependency::title)
                  .join(", ")},
             keep});
    else if (!wanted.config.isEmpty())
        goals.append({{Text::tr("What %1 loads").arg(wanted.config), chosenOps.join(", ")}, keep});
    else if (!wanted.ops.isEmpty() && wanted.ops != QStringList{trainingName})
        goals.append({{Text::tr("The same ops as before"), chosenOps.join(", ")}, keep});
    for (const Preset& preset : usual.recipe.catalog.presets) {
        const bool isChosen = goals.isEmpty() && preset.name == trainingName;
        goals.append(
            {{usual.title() + ": " + textOf(preset.title), opsOfPreset(preset, assessment)},
             [=, &before] { return isChosen ? before : requestForOps(before, preset.name); }});
    }
    goals.append({{usual.title() + ": " + Text::tr("My configuration")}, [&] {
                      Request request = before.withoutGoal();
                      run.engine.chooseConfig(
                          request, askOr(run.console, Text::tr("Its file"), "ds_config.json"));
                      return request;
                  }});
    for (const Package& package : Engine::knownPackages())
        goals.append({{package.title() + ": " + textOf(package.recipe.summary)},
                      [=, &before] { return before.forPackages({package.name}); }});
    goals.append({{Text::tr("Another package")}, [&] {
                      return before.forPackages(
                          {askOr(run.console, Text::tr("Its name, folder or git address"), ".")});
                  }});
    return goals;
}

Assessment choosePackages(Run& run, const Assessment& before)
{
    const QList<GoalChoice> goals = goalsFor(run, before);
    run.console.sayNumbered(mapped(goals, &GoalChoice::lines));
    return assessAnswers(run, [&] {
        const QString reply = askOr(run.console, Text::tr("A number, or the names of ops"), "1");
        const int number = reply.toInt();
        return number >= 1 && number <= goals.size()
                   ? goals[number - 1].request()
                   : requestForOps(before.common().request, reply);
    });
}

void showCheck(const Assessment& assessment, Console& console)
{
    console.say(QString(answerOf(assessment) + "\n\n" + describe(checkRows(assessment)) + '\n' +
                        describeOps(assessment, OpsShown::Chosen))
                    .trimmed() +
                '\n');
}

} // namespace

Status runGuide(Run& run)
{
    Console& console = run.console;
    Invocation invocation = run.invocation;
    invocation.dryRun = !platform::isInteractive() && !invocation.yes;
    Run install{invocation, run.engine, console};
    TerminalUser& user = install.user;

    user.beginStep(GuideStep::Environment);
    Task task = Task::SetUp;
    Assessment assessment = chooseEnvironment(run, task);

    user.beginStep(GuideStep::Packages);
    if (task == Task::SetUp || task == Task::AddOps)
        assessment = choosePackages(run, assessment);
    else
        console.say(Text::tr("What was installed before is built again."));
    assessment = run.engine.settleTarget(assessment, user);

    user.beginStep(GuideStep::Check);
    showCheck(assessment, console);
    if (!assessment.isReady()) {
        assessment = run.engine.mend(assessment, user);
        if (!assessment.isReady()) {
            user.beginStep(GuideStep::Result);
            return refuse(assessment, console);
        }
        showCheck(assessment, console);
    }
    const Status status = reviewAndRun(assessment, install);
    if (invocation.dryRun)
        console.say(Text::tr("There is no terminal to ask in, so nothing was changed. With --yes, "
                             "these answers are taken."));
    return status;
}

} // namespace opwright::cli
