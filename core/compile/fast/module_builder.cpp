#include "absent_headers.h"
#include "core/base/shell.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/capacity.h"
#include "core/store/probe_cache.h"
#include "cures.h"
#include "flags.h"
#include "furthest_shortcuts.h"
#include "kernel_families.h"
#include "launcher.h"
#include "object_cache.h"
#include "progress_meter.h"
#include "slots.h"
#include "step_times.h"
#include "steps.h"

namespace opwright {
namespace {

bool isLink(const Step& step)
{
    return step.output.startsWith("lib/");
}

/// A missing library or a full disk is the same under any command.
bool mayBeOurFault(const Step& step, const QString& output)
{
    if (isLink(step))
        return output.contains(QRegularExpression(
            "multiple definition|duplicate symbol|undefined (reference|hidden)|LNK20(01|05|19)"));
    const Finding first = recognise(output, {}).value(0);
    const std::array unrelated{
        Cause::DiskFull,          Cause::PythonHeadersMissing, Cause::TorchHeadersMissing,
        Cause::CudaHeaderMissing, Cause::CxxToolchainMissing,  Cause::LibaioMissing,
        Cause::CutlassMissing,    Cause::DskernelsMissing,     Cause::WindowsSdkMissing};
    return std::ranges::none_of(unrelated, [&](Cause cause) { return first.is(cause); });
}

QStringList outsideIncludeDirs(const QStringList& flags)
{
    return distinct(includeDirsIn(flags)).filter(QRegularExpression("^(?!src|gen/)"));
}

class ModuleBuilder {
public:
    ModuleBuilder(QList<ModuleCommands> modules, const WheelBuild& build, Cures& cures)
        : m_commands(std::move(modules)), m_build(build), m_cures(cures), m_context(build.context),
          m_identity(identityOf(build)),
          m_cache(build.context, build.folder, m_identity.includeDirs), m_jobs(build.plan.jobs)
    {
    }

    /// Nothing once a cure has changed what is to be compiled.
    std::optional<OpFailures> build()
    {
        const auto unitsOf = [&](const QList<ModuleCommands>& modules) {
            const PackagePlan& plan = m_build.plan;
            return withFurthestShortcuts(planUnits(modules, sourceHintsFor(plan), m_identity,
                                                   trustedIncludeDirs(plan), m_scanner),
                                         m_identity, m_build);
        };
        QList<ModuleCommands> unbuilt;
        for (const ModuleCommands& module : m_commands) {
            if (!restoreModule(module, unitsOf({module})))
                unbuilt << module;
        }
        if (unbuilt.isEmpty())
            report(ProgressMeter({}, m_build.ops(), m_jobs).at(0));
        const QList<Unit> units = unitsOf(unbuilt);
        m_cures.applyRemembered(concatenated(units, &Unit::compiles));
        if (m_cures.takeChanges())
            return std::nullopt;
        for (const Unit& unit : units)
            m_units += restored(unit);
        shareOutKernels();
        findMissingHeaders();
        if (m_cures.takeChanges())
            return std::nullopt;
        for (QList<Step> steps = remainingSteps(); !steps.isEmpty() && !isLost();
             steps = remainingSteps()) {
            m_failedOutput.clear();
            run(steps);
            const QList<Step> failed = filtered(
                steps, [&](const Step& step) { return m_failedOutput.contains(step.output); });
            for (const Step& step : failed)
                tryCures(step);
            if (m_cures.takeChanges())
                return std::nullopt;
            recover(failed);
        }
        return failuresWithUnreached();
    }

    BuildInputs inputs() const
    {
        const auto isKept = [&](const ModuleCommands& each) {
            return m_cache.has(modulePath(each));
        };
        return {m_cache.consulted() + m_scanner.files(),
                mapped(m_commands,
                       [](const ModuleCommands& each) { return linkStep(each, {}).command; }),
                {},
                std::ranges::all_of(m_commands, isKept)};
    }

private:
    static ObjectCache::Item itemOf(const Unit& unit)
    {
        return {unit.key(), unit.object(), outsideIncludeDirs(unit.first().flags)};
    }

    /// Shares cost more in all than their unit, so they are for cores that would be idle. Those
    /// that an earlier build has begun are finished in any case.
    void shareOutKernels()
    {
        const auto isToDo = [&](const Unit& unit) {
            return unit.first().family && !exists(unit.object());
        };
        const bool hasIdleCores =
            filtered(m_units, isToDo).size() < jobsWith(nodesFor(m_build.plan), m_build.plan);
        m_units = concatenated(m_units, [&](const Unit& unit) {
            const QList<Unit> shares = isToDo(unit) ? sharesOf(unit, m_build) : QList<Unit>();
            const QList<Unit> cached =
                filtered(shares, [&](const Unit& each) { return restore(each); });
            return !shares.isEmpty() && (hasIdleCores || !cached.isEmpty()) ? shares
                                                                            : QList<Unit>{unit};
        });
    }

    /// A package that is built whole has no use for its other modules once one has failed.
    bool isLost() const
    {
        return !m_failures.isEmpty() && !m_build.package.choosesOps() &&
               !m_build.plan.request.skipFailed;
    }

    void findMissingHeaders()
    {
        const auto isToDo = [&](const Unit& unit) { return !exists(unit.object()); };
        for (const auto& [unit, output] :
             faultsOfAbsentHeaders(filtered(m_units, isToDo), m_identity, m_build)) {
            if (!m_cures.applyFor(unit.compiles, output))
                giveUp({.ops = unit.first().ops}, output);
        }
    }

    OpFailures failuresWithUnreached() const
    {
        OpFailures all = m_failures;
        for (const ModuleCommands& module : m_commands) {
            if (isLost() && !exists(modulePath(module)) && !module.isForAny(m_failures.keys()))
                all[module.op] = {
                    makeFinding(Cause::OpNotReached,
                                fact::op(module.op) + fact::failed(m_failures.firstKey()))};
        }
        return all;
    }

    void tryCures(const Step& step)
    {
        const QStringList objects = isLink(step) ? step.inputs : QStringList{step.output};
        const QList<Unit> units =
            filtered(m_units, [&](const Unit& unit) { return objects.contains(unit.object()); });
        if (m_cures.applyFor(concatenated(units, &Unit::compiles), m_failedOutput[step.output]))
            recordStartOf(m_failedOutput[step.output], step);
    }

    void recordStartOf(const QString& output, const Step& step)
    {
        for (const QString& line : output.split('\n', Qt::SkipEmptyParts).mid(0, 40))
            m_context.record(line, step.ops.join(", "));
    }

    /// Keyed by the op's units on their own: other ops that share its files would regroup them.
    bool restoreModule(const ModuleCommands& module, const QList<Unit>& ownUnits)
    {
        const Step link = linkStep(module, ownUnits);
        const auto libraries = librariesOf(link.command, m_identity);
        // What a link reads from the copy of the source is in no key.
        if (!libraries || !link.command.filter(m_build.folder).isEmpty() ||
            !std::ranges::all_of(ownUnits, std::mem_fn(&Unit::isCacheable)))
            return false;
        const QStringList searched{m_build.variables.value("LIBRARY_PATH"),
                                   m_build.variables.value("LD_RUN_PATH")};
        const ObjectCache::Item item{hashOf(link.command + searched + *libraries), link.output,
                                     outsideIncludeDirs(module.cxxFlags + module.cudaFlags)};
        m_modules.insert(link.output, item);
        if (!m_cache.restore(item))
            return false;
        QFile file(m_build.path(link.output));
        file.setPermissions(file.permissions() | QFile::ExeOwner | QFile::ExeGroup |
                            QFile::ExeOther);
        log(link.ops, say(Say::Cached, link.title));
        return true;
    }

    bool exists(const QString& output) const { return pathExists(m_build.path(output)); }

    bool restore(const Unit& unit)
    {
        if (!unit.isCacheable() || !m_cache.restore(itemOf(unit)))
            return false;
        log(unit.first().ops, say(Say::Cached, unit.title()));
        return true;
    }

    /// The unit, or the simpler ones that replaced it in an earlier build, with any cached objects.
    QList<Unit> restored(const Unit& unit)
    {
        if (restore(unit))
            return {unit};
        const QList<Unit> simpler = restoredSimpler(unit);
        const bool anyCached =
            std::ranges::any_of(simpler, [&](const Unit& each) { return exists(each.object()); });
        return anyCached ? simpler : QList<Unit>{unit};
    }

    QList<Unit> restoredSimpler(const Unit& unit)
    {
        return concatenated(unit.simpler(), [&](const Unit& each) { return restored(each); });
    }

    QList<Step> remainingSteps() const
    {
        QList<Unit> units = m_units;
        units.removeIf([&](const Unit& unit) {
            return exists(unit.object()) || without(unit.first().ops, m_failures).isEmpty();
        });
        QList<Step> steps = compileSteps(units, m_identity, m_build, m_jobs);
        for (const ModuleCommands& module : m_commands) {
            if (!module.isForAny(m_failures.keys()))
                steps << linkStep(module, m_units);
        }
        steps.removeIf([&](const Step& step) { return exists(step.output); });
        return longestFirst(withMeasuredCosts(steps, m_build));
    }

    void log(const QStringList& ops, const Phrase& line) { m_context.log(line, ops.join(", ")); }

    /// `running` has the outputs of the steps that are under way, the latest last.
    void report(CompileProgress progress, const QStringList& running = {})
    {
        QMap<QString, QSet<QString>> pending;
        QMap<QString, QSet<QString>> compiled;
        QMap<QString, QMap<qsizetype, QString>> current;
        for (const Unit& unit : filtered(m_units, std::not_fn(&Unit::isSharedPybind))) {
            const QString object = unit.object();
            const bool isDone = exists(object);
            for (const Compile& compile : unit.compiles) {
                for (const QString& op : compile.ops) {
                    if (!isDone)
                        pending[op] << compile.source;
                    else if (m_compiled.contains(object))
                        compiled[op] << compile.source;
                    if (running.contains(object))
                        current[op][running.indexOf(object)] = fileNameOf(compile.source);
                }
            }
        }
        for (OpProgress& each : progress.ops) {
            const QSet<QString>& left = pending[each.op];
            each.files = m_build.filesByOp.value(each.op);
            each.filesDone = each.files - static_cast<int>(left.size());
            each.filesCached = each.filesDone - static_cast<int>((compiled[each.op] - left).size());
            each.currentFile = current.contains(each.op) ? current[each.op].last() : QString();
        }
        m_context.report(m_build.plan.package.name, progress);
    }

    void keep(const Step& step)
    {
        const QString rule =
            m_launcher.withoutStubs(readFile(m_build.path(dependencyFileOf(step.output))));
        // A launcher that gives no list of headers leaves nothing to check an entry against.
        if (rule.isEmpty() && !isLink(step) && m_dialect.traits.listsHeaders)
            return;
        m_cache.noteHeaders({{}, step.output, outsideIncludeDirs(step.command)}, rule, step.inputs);
        if (m_modules.contains(step.output))
            m_cache.store(m_modules[step.output]);
        for (const Unit& unit : m_units) {
            if (unit.object() == step.output && unit.isCacheable())
                m_cache.store(itemOf(unit));
        }
    }

    void run(const QList<Step>& steps)
    {
        for (const Step& step : steps)
            m_context.record("$ " + commandLine(step.command), step.ops.join(", "));
        const QStringList ops = without(m_build.ops(), m_failures);
        m_launcher.start();
        const Slots room = m_slots.slotsFor(steps, m_launcher.remoteJobs());
        ProgressMeter meter(steps, ops, room.likely, m_build.plan.pace);
        QElapsedTimer clock;
        clock.start();
        const auto seconds = [&] { return static_cast<double>(clock.elapsed()) / 1000; };
        double reportedAt = -1;
        QStringList running;

        const auto reportProgress = [&] {
            if (seconds() - reportedAt >= 1) {
                reportedAt = seconds();
                report(meter.at(reportedAt), running);
            }
        };
        QMap<QString, qint64> milliseconds;
        StepEvents events;
        events.started = [&](const Step& step) {
            running << step.output;
            reportedAt = seconds();
            report(meter.at(reportedAt), running);
        };
        events.waiting = reportProgress;
        events.putBack = [&](const Step& step) { running.removeOne(step.output); };
        events.filesBehind = [&](const Step& step) {
            return m_cache.filesBehind({{}, step.output, outsideIncludeDirs(step.command)},
                                       readFile(m_build.path(dependencyFileOf(step.output))));
        };
        events.finished = [&](const Step& step, const ProcessResult& result, qint64 taken) {
            meter.finish(step, seconds());
            running.removeOne(step.output);
            // Errors are shown only once it is clear that no other way will be tried.
            if (!result.succeeded()) {
                m_failedOutput[step.output] = result.output;
                return;
            }
            keep(step);
            m_compiled << step.output;
            log(step.ops,
                isLink(step) ? say(Say::Linked, step.title) : say(Say::Compiled, step.title));
            for (const QString& line : result.output.split('\n', Qt::SkipEmptyParts))
                log(step.ops, line);
            milliseconds[step.output] = taken;
            m_context.record(QString("from %1 to %2 ms, cost %3: ")
                                     .arg(clock.elapsed() - taken)
                                     .arg(clock.elapsed())
                                     .arg(step.cost) +
                                 step.title,
                             step.ops.join(", "));
            reportProgress();
        };
        runSteps(steps, m_dialect, placeForSteps(m_build), room, events, m_context);
        report(meter.at(seconds()));
        if (m_failedOutput.isEmpty())
            rememberPace(m_context, m_build.plan.package.name, meter.pace());
        noteTimes(steps, milliseconds, meter.pace(), m_build);
    }

    /// Replaces the units that `step` made or linked by simpler ones. False if there are none.
    bool fallBack(const Step& step)
    {
        const QStringList affected = isLink(step) ? step.inputs : QStringList{step.output};
        // Another failure of the same run can have done it already.
        if (!without(affected, mapped(m_units, &Unit::object)).isEmpty())
            return true;
        QList<Unit> suspects = filtered(m_units, [&](const Unit& unit) {
            return !unit.isPlain() && affected.contains(unit.object());
        });
        const auto goesFurthest = [](const Unit& unit) {
            return unit.shortcuts == Shortcuts::Furthest;
        };
        if (std::ranges::any_of(suspects, goesFurthest))
            suspects = filtered(suspects, goesFurthest);

        QList<Unit> units;
        for (Unit unit : m_units) {
            // The parts of a file go together.
            const auto isIt = [&](const Unit& each) {
                return each.first().key == unit.first().key;
            };
            if (std::ranges::none_of(suspects, isIt)) {
                units << unit;
            } else if (unit.isSharedPybind() && isLink(step)) {
                unit.compiles.first().ops.removeAll(step.ops.first());
                units << unit;
            } else {
                units += restoredSimpler(unit);
            }
        }
        m_units = units;
        return !suspects.isEmpty();
    }

    void giveUp(const Step& step, const QString& rawOutput)
    {
        const QString output = withLastingPaths(rawOutput, m_build);
        for (const QString& line : output.split('\n', Qt::SkipEmptyParts))
            log(step.ops, line);
        for (const QString& op : step.ops) {
            if (m_failures.contains(op))
                continue;
            m_failures[op] = m_dialect.explainCompile(explainFailure(
                {.output = output}, Cause::CompileFailed, fact::op(op), m_build.package));
            m_context.report(m_build.plan.package.name,
                             OpResult{op, OpState::Failed, {}, m_failures[op]});
        }
    }

    void recover(const QList<Step>& failed)
    {
        for (const Step& step : failed) {
            const QString output = m_failedOutput[step.output];
            if (mayBeOurFault(step, output) && fallBack(step)) {
                recordStartOf(output, step);
                log(step.ops, say(Say::FewerShortcuts, step.title));
            } else {
                giveUp(step, output);
            }
        }
    }

    const QList<ModuleCommands> m_commands;
    const WheelBuild& m_build;
    Cures& m_cures;
    JobContext& m_context;
    const Dialect& m_dialect = dialectOf(m_build.plan.toolchain);
    BuildIdentity m_identity;
    ObjectCache m_cache;
    Launcher m_launcher{m_build, m_identity.processor};
    SourceScanner m_scanner{m_build.folder};
    SlotFinder m_slots{m_build};
    const int m_jobs;
    QList<Unit> m_units;
    QHash<QString, ObjectCache::Item> m_modules; ///< By the link's output.
    QHash<QString, QString> m_failedOutput;      ///< What the last run's failed steps printed.
    QSet<QString> m_compiled;                    ///< The outputs that did not come from the cache.
    OpFailures m_failures;
};

} // namespace

OpFailures buildModules(QList<ModuleCommands> modules, WheelBuild& build)
{
    for (const ModuleCommands& module : modules) {
        for (const QString& op : concatenated(
                 module.sources, [&](const QString& source) { return module.opsNeeding(source); }))
            ++build.filesByOp[op];
    }
    Cures cures(modules, build);
    for (;; ++build.tries) {
        ModuleBuilder builder(modules, build, cures);
        if (const std::optional<OpFailures> failures = builder.build()) {
            build.inputs = builder.inputs();
            return *failures;
        }
    }
}

} // namespace opwright
