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
Assessment assessAnswers(Run& run, const std::function<Choices()>& askUser)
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

Choices askEnvironment(Console& console, const QList<Interpreter>& interpreters, qsizetype best)
{
    const QString fallback = best < 0 ? "new" : QString::number(best + 1);
    const QString reply =
        askOr(console, Text::tr("A number, a path, or 'new' for a new environment"), fallback);
    if (reply == "new")
        return {.newEnvironment = askOr(console, Text::tr("Its folder"), "~/venvs/deepspeed")};
    return {.python = interpreters.value(reply.toInt() - 1, {reply}).path};
}

Choices askToolchain(Console& console, Choices choices, const Assessment& assessment)
{
    if (assessment.situation.environment.torchCuda().isNull())
        return choices;
    const QString accelerator =
        askOr(console, Text::tr("Build for cuda or cpu"), assessment.toolchain.accelerator);
    // What is only accepted stays a default, which another machine may see otherwise.
    if (accelerator != assessment.toolchain.accelerator ||
        (platform::isInteractive() && !assessment.situation.machine.gpusElsewhere.isEmpty()))
        choices.accelerator = accelerator;
    if (accelerator == "cuda") {
        const QString local = assessment.toolchain.architectures.join(';');
        const QString named = askOr(console, Text::tr("GPUs, such as A100, or their architectures"),
                                    local.isEmpty() ? "8.0;9.0" : local);
        choices.architectures = named == local ? QString() : named;
    }
    return choices;
}

} // namespace

Status runGuide(Run& run)
{
    Console& console = run.console;
    console.say("== " + Text::tr("Environment"));
    const QList<Interpreter> interpreters = run.engine.interpreters({});
    QList<QStringList> rows;
    for (const Interpreter& interpreter : interpreters)
        rows << QStringList{QString::number(rows.size() + 1)} + cellsOf(interpreter);
    console.say(table(rows));
    Assessment assessment = assessAnswers(run, [&] {
        return askEnvironment(console, interpreters, run.engine.bestOf(interpreters));
    });

    console.say("\n== " + Text::tr("Toolchain"));
    assessment = assessAnswers(
        run, [&] { return askToolchain(console, assessment.situation.choices, assessment); });
    console.say(describeToolchain(assessment) + describe(assessment.findings));

    console.say("== " + Text::tr("Ops"));
    console.say(describeOps(assessment).trimmed());
    assessment = assessAnswers(run, [&] {
        Choices choices = assessment.situation.choices;
        choices.ops = askOr(console, Text::tr("Op names, recommended, offload, inference or all"),
                            "recommended")
                          .split(QRegularExpression(R"([,\s]+)"), Qt::SkipEmptyParts);
        return choices;
    });

    console.say("\n== " + Text::tr("Review"));
    const bool canAsk = platform::isInteractive();
    Run install{{.command = "install", .dryRun = !canAsk}, run.engine, console};
    const Status status = reviewAndRun(assessment, install);
    if (!canAsk)
        console.say(
            Text::tr("There is no terminal to ask in, so nothing was changed. Use 'opwright "
                     "install' with --yes."));
    return status;
}

} // namespace opwright::cli
