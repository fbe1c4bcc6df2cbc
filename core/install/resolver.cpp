#include "resolver.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/formats/distributions.h"
#include "core/python/package_tools.h"
#include "core/python/python_task.h"

#include <QDir>

namespace opwright {
namespace {

QStringList optionsWithValues(const QStringList& words)
{
    QStringList options;
    for (const char* option : {"--extra-index-url", "--only-binary"}) {
        if (words.contains(option))
            options += words.mid(words.indexOf(option), 2);
    }
    return options;
}

QStringList packagesAmong(const QStringList& words)
{
    const QStringList options = optionsWithValues(words);
    return filtered(words, [&](const QString& word) {
        return !word.startsWith('-') && !options.contains(word);
    });
}

QString nameOfPin(const QString& pin)
{
    return Requirement(pin).name;
}

/// The pin of an entry in pip's report. A package that is required by its address stays so, as an
/// index may have another under its name.
QString pinOfReport(const QJsonValue& entry)
{
    const QString name = entry["metadata"]["name"].toString();
    return entry["is_direct"].toBool() ? name + " @ " + addressIn(entry["download_info"])
                                       : name + "==" + entry["metadata"]["version"].toString();
}

struct DryRun {
    ProcessResult process;
    QStringList pins;
};

DryRun dryRun(const InstallOrder& order, const QStringList& limits, const Situation& situation,
              const Context& context, const LineSink& sink)
{
    const Environment& environment = situation.environment;
    const ScratchFolder scratch(context);
    Command command =
        pipCommand(situation.machine, environment,
                   constraintArguments(limits, environment, scratch, context) + order.words,
                   scratch, context, order.indexes);
    if (usesUv(command, environment)) {
        command.arguments << "--dry-run";
        const ProcessResult outcome = runProgram(command, context.cancel, sink);
        return {outcome, allCaptured(outcome.output, R"(^ \+ (\S+(?:==| @ )\S+))")};
    }
    const QString pip = environment.hasPip()
                            ? environment.packages["pip"]
                            : fileNameOf(environment.installer.bundledPip).section('-', 1, 1);
    if (isOlder(versionOf(pip), Version(22, 2))) {
        const QStringList arguments =
            command.arguments.mid(command.arguments.indexOf("install") + 1);
        const TaskResult result =
            runTask(command, "old_pip", {{"arguments", arrayOf(arguments)}}, context, sink);
        return {result.process, stringsOf(result.answer["pins"])};
    }
    command.arguments += QStringList{"--dry-run", "--report", "report.json"};
    const ProcessResult outcome = runProgram(command, context.cancel, sink);
    return {outcome,
            mapped(readJson(scratch.path("report.json")).value("install").toArray(), pinOfReport)};
}

/// The demands of the packages that stay, where the pins would not meet them.
QList<Demand> demandsBrokenBy(const QStringList& pins, const InstallOrder& order,
                              const Environment& environment)
{
    const QStringList replaced = mapped(pins, nameOfPin);
    return concatenated(pins, [&](const QString& pin) {
        return filtered(environment.demandsOn(nameOfPin(pin)), [&](const Demand& demand) {
            return !replaced.contains(demand.by) && !order.forgone.contains(demand) &&
                   !overlap(Requirement(pin).specifier, demand.specifier);
        });
    });
}

} // namespace

void requireSuccess(const ProcessResult& outcome, const QString& what)
{
    if (!outcome.succeeded())
        throw Failure(explainFailure(outcome, Cause::InstallFailed, fact::what(what), {}).first());
}

QStringList resolve(const InstallOrder& order, const Situation& situation, const Context& context,
                    const LineSink& sink)
{
    const Environment& environment = situation.environment;
    const QString what = withoutCredentials(packagesAmong(order.words).join(", "));
    QStringList limits;
    if (!order.mayChangeTorch && environment.packages.contains("torch"))
        limits << "torch==" + environment.packages["torch"];
    const auto attempt = [&](const QStringList& more) {
        return dryRun(order, limits + more, situation, context, sink);
    };
    DryRun result = attempt({});
    requireSuccess(result.process, what);

    if (order.words.contains("--force-reinstall")) {
        // Reinstalling alone would also move what the packages depend on to its newest release.
        QStringList present;
        for (const QString& name : mapped(result.pins, nameOfPin)) {
            if (environment.packages.contains(name))
                present << name + "==" + environment.packages[name];
        }
        if (const DryRun same = attempt(present); same.process.succeeded())
            result = same;
    }
    for (QList<Demand> broken;
         !(broken = demandsBrokenBy(result.pins, order, environment)).isEmpty();) {
        const QStringList more = mapped(broken, &Demand::requirement);
        const bool isNew = !limits.contains(more.first());
        if (isNew)
            result = attempt(more);
        if (!isNew || !result.process.succeeded()) {
            const Demand& first = broken.first();
            throw Failure(Cause::BreaksOtherPackageRefused,
                          fact::what(what) + fact::package(first.by) +
                              fact::needed(first.requirement()) + fact::python(environment.python));
        }
        limits += more;
    }
    return result.pins;
}

Command stagingCommand(const Situation& situation, const QString& stage,
                       const QStringList& packages, const ScratchFolder& scratch,
                       const Context& context, const Indexes& indexes)
{
    // Before Python 3.10, pip reads C:/a as C:a, which starts at the current folder.
    const QStringList prefix{"--prefix", QDir::toNativeSeparators(stage)};
    Command command = pipCommand(situation.machine, situation.environment, prefix + packages,
                                 scratch, context, indexes);
    // Otherwise pip removes the environment's own copies.
    if (!usesUv(command, situation.environment))
        command.arguments << "--ignore-installed";
    return command;
}

bool stageOrder(const InstallOrder& order, const Situation& situation,
                const std::function<QString()>& stage, JobContext& context)
{
    QStringList pins = resolve(order, situation, context, context.recordSink());
    if (pins.isEmpty())
        return false;
    const ScratchFolder scratch(context);
    // A tool hides the login of an address when it reports it. Its pin of a release would also
    // allow that release's other builds.
    for (const Requirement given : packagesAmong(order.words)) {
        if (!given.address.isEmpty() || given.specifier.startsWith("==="))
            std::ranges::replace_if(
                pins, [&](const QString& pin) { return nameOfPin(pin) == given.name; }, given.line);
    }
    const QStringList words = optionsWithValues(order.words) << "--no-deps" << pins;
    requireSuccess(
        context.run(stagingCommand(situation, stage(), words, scratch, context, order.indexes)),
        withoutCredentials(packagesAmong(order.words).join(", ")));
    return true;
}

void installOrder(const InstallOrder& order, const Situation& situation, Transaction& transaction,
                  JobContext& context)
{
    const auto stage = [&] { return transaction.beginStage(); };
    if (stageOrder(order, situation, stage, context))
        transaction.swapIn();
}

} // namespace opwright
