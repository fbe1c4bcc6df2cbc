#include "module_builder.h"

#include "core/build/compiler_errors.h"
#include "core/build/fast/object_cache.h"
#include "core/common/files.h"
#include "core/common/text.h"
#include "core/diagnosis/diagnose.h"
#include "core/diagnosis/failure.h"
#include "core/discovery/environment.h"
#include "identity.h"
#include "progress_meter.h"
#include "steps.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace opwright {
namespace {

bool ranOutOfMemory(const QString& output)
{
    const Findings findings = recognise(output);
    return !findings.isEmpty() && findings.first().cause == "out-of-memory";
}

bool isLink(const Step& step)
{
    return step.output.startsWith("lib/");
}

/// A missing library or a full disk is the same under any command.
bool mayBeOurFault(const Step& step, const QString& output)
{
    if (isLink(step))
        return output.contains(
            QRegularExpression("multiple definition|undefined reference|LNK20(01|05|19)"));
    const QString cause = recognise(output).value(0).cause;
    return cause != "disk-full" && !cause.endsWith("-missing");
}

QStringList outsideIncludeDirs(const QStringList& flags)
{
    QStringList folders = includeDirsIn(flags);
    folders.removeIf([](const QString& folder) {
        return folder.startsWith("src") || folder.startsWith("gen/");
    });
    folders.removeDuplicates();
    return folders;
}

class ModuleBuilder {
public:
    ModuleBuilder(const QList<Recipe>& recipes, const Workshop& workshop)
        : m_recipes(recipes), m_workshop(workshop), m_context(workshop.context),
          m_identity(identityOf(workshop)), m_cache(workshop.folder, m_identity.includeDirs),
          m_jobs(workshop.plan.jobs)
    {
    }

    OpFailures build()
    {
        SourceScanner scanner(m_workshop.folder);
        const auto unitsOf = [&](const QList<Recipe>& recipes) {
            return planUnits(recipes, m_identity, trustedIncludeDirs(m_workshop.plan), scanner);
        };
        QList<Recipe> unbuilt;
        for (const Recipe& recipe : m_recipes) {
            if (!restoreModule(recipe, unitsOf({recipe})))
                unbuilt << recipe;
        }
        if (unbuilt.isEmpty())
            m_context.report(ProgressMeter({}, m_workshop.plan.ops, m_jobs).at(0));
        for (const Unit& unit : unitsOf(unbuilt))
            m_units += restored(unit);
        for (QList<Step> steps = remainingSteps(); !steps.isEmpty(); steps = remainingSteps()) {
            m_failedOutput.clear();
            const Outcome outcome = run(steps);
            if (!outcome.succeeded() && m_failedOutput.isEmpty())
                throw Failure(
                    makeFinding("build-failed", {{"detail", "ninja: " + outcome.describe()}}));
            recover(steps);
        }
        return m_failures;
    }

private:
    static ObjectCache::Item itemOf(const Unit& unit)
    {
        return {unit.key(), unit.object(), outsideIncludeDirs(unit.first().flags)};
    }

    /// Keyed by the op's units on their own: other ops that share its files would regroup them.
    bool restoreModule(const Recipe& recipe, const QList<Unit>& ownUnits)
    {
        if (!std::all_of(ownUnits.begin(), ownUnits.end(), std::mem_fn(&Unit::isCacheable)))
            return false;
        const Step link = linkStep(recipe, ownUnits);
        const QStringList searched{m_workshop.variables.value("LIBRARY_PATH"),
                                   m_workshop.variables.value("LD_RUN_PATH")};
        const ObjectCache::Item item{
            hashOf(link.command + searched + librariesOf(link.command, m_identity)), link.output,
            outsideIncludeDirs(recipe.cxxFlags + recipe.cudaFlags)};
        m_modules.insert(link.output, item);
        if (!m_cache.restore(item))
            return false;
        QFile module(m_workshop.path(link.output));
        module.setPermissions(module.permissions() | QFile::ExeOwner | QFile::ExeGroup |
                              QFile::ExeOther);
        log(link.ops, Text::tr("cached: %1").arg(link.title));
        return true;
    }

    bool exists(const QString& output) const { return QFileInfo::exists(m_workshop.path(output)); }

    /// The unit, or the simpler ones that replaced it in an earlier build, with any cached objects.
    QList<Unit> restored(const Unit& unit)
    {
        if (unit.isCacheable() && m_cache.restore(itemOf(unit))) {
            log(unit.first().ops, Text::tr("cached: %1").arg(unit.title()));
            return {unit};
        }
        const QList<Unit> simpler = restoredSimpler(unit);
        const bool anyCached = std::any_of(simpler.begin(), simpler.end(),
                                           [&](const Unit& each) { return exists(each.object()); });
        return anyCached ? simpler : QList<Unit>{unit};
    }

    QList<Unit> restoredSimpler(const Unit& unit)
    {
        QList<Unit> units;
        for (const Unit& each : unit.simpler())
            units += restored(each);
        return units;
    }

    QList<Step> remainingSteps() const
    {
        QList<Unit> units = m_units;
        units.removeIf([&](const Unit& unit) {
            const QStringList& ops = unit.first().ops;
            return exists(unit.object()) ||
                   std::all_of(ops.begin(), ops.end(),
                               [&](const QString& op) { return m_failures.contains(op); });
        });
        QList<Step> steps = compileSteps(units, m_identity, m_workshop, m_jobs);
        for (const Recipe& recipe : m_recipes) {
            if (!m_failures.contains(recipe.op))
                steps << linkStep(recipe, m_units);
        }
        steps.removeIf([&](const Step& step) { return exists(step.output); });
        return longestFirst(steps);
    }

    void log(const QStringList& ops, const QString& line) { m_context.log(line, ops.join(", ")); }

    Command ninjaCommand() const
    {
        Command ninja{workingNinja(m_workshop.plan.environment.scriptsDir, m_context.cancel()),
                      {},
                      variablesForSteps(m_workshop),
                      m_workshop.folder};
        if (ninja.program.isEmpty())
            throw Failure(
                makeFinding("ninja-missing", {{"python", m_workshop.plan.environment.python}}));
        // nvcc cannot cope with some characters in its temporary folder's path.
        ninja.environment.insert("TMPDIR", "tmp");
        return ninja;
    }

    void keep(const Step& step)
    {
        const QString rule = readFile(m_workshop.path(dependencyFileOf(step.output)));
        // A launcher that gives no list of headers leaves nothing to check an entry against.
        if (rule.isEmpty() && !isLink(step) && !m_workshop.plan.toolchain.usesMsvc())
            return;
        m_cache.noteHeaders({{}, step.output, outsideIncludeDirs(step.command)}, rule, step.inputs);
        if (m_modules.contains(step.output))
            m_cache.store(m_modules[step.output]);
        for (const Unit& unit : m_units) {
            if (unit.object() == step.output && unit.isCacheable())
                m_cache.store(itemOf(unit));
        }
    }

    Outcome run(const QList<Step>& steps)
    {
        for (const Step& step : steps)
            m_context.record("$ " + commandLine(step.command), step.ops.join(", "));
        QStringList ops = m_workshop.plan.ops;
        ops.removeIf([&](const QString& op) { return m_failures.contains(op); });
        ProgressMeter meter(steps, ops, m_jobs);
        QElapsedTimer clock;
        clock.start();
        const auto seconds = [&] { return static_cast<double>(clock.elapsed()) / 1000; };
        double reportedAt = -1;

        NinjaEvents events;
        events.waiting = [&] {
            if (seconds() - reportedAt >= 1) {
                reportedAt = seconds();
                m_context.report(meter.at(reportedAt));
            }
        };
        events.finished = [&](const Step& step, bool succeeded) {
            meter.finish(step, seconds());
            if (!succeeded) {
                m_failedOutput[step.output] = QString();
                return;
            }
            keep(step);
            log(step.ops,
                (isLink(step) ? Text::tr("linked: %1") : Text::tr("compiled: %1")).arg(step.title));
            events.waiting();
        };
        events.printed = [&](const Step& step, const QString& line) {
            // Shown only once it is clear that no other way will be tried.
            if (m_failedOutput.contains(step.output))
                m_failedOutput[step.output] += line + '\n';
            else
                log(step.ops, line);
        };
        Outcome outcome = runSteps(steps, ninjaCommand(), m_jobs, events, m_context.cancel());
        m_context.report(meter.at(seconds()));
        recordTimings(steps);
        return outcome;
    }

    /// For whoever wants to know where the time went.
    void recordTimings(const QList<Step>& steps) const
    {
        for (const QString& line : QString(readFile(m_workshop.path(".ninja_log"))).split('\n')) {
            const QStringList fields = line.split('\t');
            for (const Step& step : steps) {
                if (fields.value(3) == step.output) {
                    m_context.record(QString("from %1 to %2 ms, cost %3: ")
                                             .arg(fields[0], fields[1])
                                             .arg(step.cost) +
                                         step.title,
                                     step.ops.join(", "));
                }
            }
        }
    }

    /// Replaces the units that `step` made or fed by simpler ones. False if there are none.
    bool fallBack(const Step& step, const QList<Step>& steps)
    {
        QStringList affected = step.inputs + QStringList{step.output};
        for (const Step& other : steps) {
            if (other.inputs.contains(step.output))
                affected << other.output;
        }
        QList<Unit> units;
        bool replaced = false;
        for (const Unit& unit : m_units) {
            const bool replace = !unit.plain && affected.contains(unit.object());
            units += replace ? restoredSimpler(unit) : QList<Unit>{unit};
            replaced = replaced || replace;
        }
        m_units = units;
        return replaced;
    }

    void giveUp(const Step& step, const QString& rawOutput)
    {
        const QString output = withLastingPaths(rawOutput, m_workshop);
        for (const QString& line : output.split('\n', Qt::SkipEmptyParts))
            log(step.ops, line);
        for (const QString& op : step.ops) {
            if (m_failures.contains(op))
                continue;
            m_failures[op] = explainFailure(output, "compile-failed", {{"op", op}});
            m_context.report(OpResult{op, OpState::Failed, {}, m_failures[op]});
        }
    }

    void recover(const QList<Step>& steps)
    {
        bool needsMoreMemory = false;
        for (const Step& step : steps) {
            if (!m_failedOutput.contains(step.output))
                continue;
            const QString output = m_failedOutput[step.output];
            if (ranOutOfMemory(output) && m_jobs > 1) {
                needsMoreMemory = true;
                log(step.ops, Text::tr("out of memory: %1").arg(step.title));
            } else if (mayBeOurFault(step, output) && fallBack(step, steps)) {
                for (const QString& line : output.split('\n', Qt::SkipEmptyParts).mid(0, 40))
                    m_context.record(line, step.ops.join(", "));
                log(step.ops, Text::tr("trying again with fewer shortcuts: %1").arg(step.title));
            } else {
                giveUp(step, output);
            }
        }
        if (needsMoreMemory) {
            m_jobs /= 2;
            m_context.log(Text::tr("Trying again with %1 at a time.").arg(m_jobs));
        }
    }

    const QList<Recipe>& m_recipes;
    const Workshop& m_workshop;
    JobContext& m_context;
    BuildIdentity m_identity;
    ObjectCache m_cache;
    int m_jobs;
    QList<Unit> m_units;
    QHash<QString, ObjectCache::Item> m_modules; ///< By the link's output.
    QHash<QString, QString> m_failedOutput;      ///< Of the last run, by the step's output.
    OpFailures m_failures;
};

} // namespace

OpFailures buildModules(const QList<Recipe>& recipes, const Workshop& workshop)
{
    return ModuleBuilder(recipes, workshop).build();
}

} // namespace opwright
