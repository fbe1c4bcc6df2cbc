#include "steps.h"

#include "core/rules/capacity.h"
#include "flags.h"
#include "launcher.h"
#include "preprocessing.h"
#include "pruned_source.h"
#include "slim_headers.h"

#include <QDir>

namespace opwright {
namespace {

constexpr double linkCost = 0.5;
constexpr qint64 linkMemory = 512LL << 20;

/// nvcc would read two variables by itself, but a launcher that caches goes by the command alone.
QStringList commandWith(const QStringList& flags, const Compile& compile, const WheelBuild& build)
{
    const Toolchain& toolchain = build.plan.toolchain;
    return dialectOf(toolchain).starterOf(toolchain, compile.isCuda()) +
           (compile.isCuda() ? withNvccVariables(flags, build.variables) : flags);
}

QString prunedSourceOf(const Unit& unit)
{
    return "gen/" + unit.key() + (unit.first().isCuda() ? ".cu" : ".cpp");
}

class StepWriter {
public:
    StepWriter(const BuildIdentity& identity, const WheelBuild& build, int threads)
        : m_launcher(build, identity.processor), m_build(build), m_plan(build.plan),
          m_threads(threads), m_ptxasFlags(flagsForParallelPtxas(build))
    {
    }

    Step compile(const Unit& unit)
    {
        const Compile& first = unit.first();
        const Dialect& dialect = dialectOf(m_plan.toolchain);
        const bool isNvcc = first.isCuda() && !dialect.traits.compilesKernels;
        const QStringList flags = trimmingFlags(unit) + first.flags + quietFlags(isNvcc);
        const QString source = sourceOf(unit);
        QStringList command = commandWith(flags, first, m_build);
        Step step{unit.object(), {}, {}, unit.title(), first.ops, unit.cost()};
        if (unit.isPruned()) {
            step.prepare = pruningOf(unit, command, source);
            command = flagsForPruned(command, isNvcc);
        } else {
            command += dependencyFlags(unit.object());
        }
        // A family's shares fill the cores already.
        if (isNvcc && !unit.isPlain() && !first.family)
            command += m_ptxasFlags;
        if (isNvcc && !unit.isPlain() && m_threads > 1 && m_plan.toolchain.architectures.size() > 1)
            command << "--threads=" + QString::number(m_threads);
        step.command = command << "-c" << (unit.isPruned() ? prunedSourceOf(unit) : source);
        step.kind = first.isCuda() ? Step::Kind::Cuda : Step::Kind::Cxx;
        step.memory =
            memoryPerCompile(m_plan.machine.resources, m_plan.package.recipe.build.memoryPerJob);
        if (!nodesFor(m_plan).isEmpty())
            step.commandForNodes = m_launcher.forAnyProcessor(command);
        return unit.isPlain() ? step : m_launcher.launched(step, first.isCuda());
    }

private:
    QStringList trimmingFlags(const Unit& unit)
    {
        const QStringList folders = includeDirsAt(m_build.folder, unit.first().flags);
        QStringList added;
        if (unit.isPlain() || m_plan.toolchain.usesThinHeaders())
            return added;
        if (unit.first().usesTorch() && unit.first().isKnown) {
            const bool goesFurthest = unit.shortcuts == Shortcuts::Furthest;
            added << includeFlagFor(slimHeaders(folders, unit.words(), goesFurthest),
                                    m_build.folder, "gen")
                  << "-DAT_PER_OPERATOR_HEADERS";
        }
        if (unit.isSharedPybind() || unit.needsSharedPybind) {
            QString& flag = m_pybindFlags[pybindFolderAmong(folders)];
            if (flag.isEmpty())
                flag = includeFlagFor(outlinedPybindHeaders(pybindFolderAmong(folders)),
                                      m_build.folder, "gen");
            added << flag;
        }
        return added;
    }

    decltype(Step::prepare) pruningOf(const Unit& unit, const QStringList& command,
                                      const QString& source) const
    {
        const bool goesFurthest = unit.shortcuts == Shortcuts::Furthest;
        const PruningOrder order{.command = command,
                                 .source = source,
                                 .output = prunedSourceOf(unit),
                                 .place = placeForSteps(m_build),
                                 .words = unit.words(),
                                 .ownFolder = "src",
                                 .copiesFolder = "gen",
                                 .includeDirs = includeDirsIn(unit.first().flags),
                                 .libraries = libraryHeaderDirs(m_plan),
                                 .goesFurthest = goesFurthest,
                                 .trimsHeaders = goesFurthest && unit.first().usesTorch() &&
                                                 !unit.first().isKnown};
        return [order, list = m_build.path(dependencyFileOf(unit.object()))](
                   const Step::Waiting& whileWaiting) {
            const PrunedSource pruned = writePrunedSource(order, whileWaiting);
            writeScratchFile(list, pruned.rule.toUtf8());
            return pruned.outcome;
        };
    }

    QStringList dependencyFlags(const QString& output) const
    {
        return dialectOf(m_plan.toolchain).traits.listsHeaders
                   ? QStringList{"-MD", "-MF", dependencyFileOf(output)}
                   : QStringList();
    }

    static QByteArray mergedCode(const Unit& unit)
    {
        QString text;
        for (const Compile& part : unit.compiles) {
            // A file's own macros must not reach the files after it.
            for (const QString& macro : part.closure.ownMacros)
                text += "#pragma push_macro(\"" + macro + "\")\n";
            text += "#include \"../" + part.source + "\"\n";
            for (const QString& macro : part.closure.ownMacros)
                text += "#pragma pop_macro(\"" + macro + "\")\n";
            // For a header that has been read, this only marks it as never to be read again.
            for (const QString& header : part.unguardedHeaders)
                text += "#import \"../" + header + "\"\n";
        }
        return text.toUtf8();
    }

    QString sourceOf(const Unit& unit) const
    {
        const QByteArray code =
            unit.compiles.size() > 1 && unit.parts == 1 ? mergedCode(unit) : unit.ownCode;
        if (code.isEmpty())
            return unit.first().source;
        QString path = "gen/" + sha256(code).left(16) + (unit.first().isCuda() ? ".cu" : ".cpp");
        writeScratchFile(m_build.path(path), code);
        return path;
    }

    Launcher m_launcher;
    const WheelBuild& m_build;
    const PackagePlan& m_plan;
    int m_threads; ///< For the architectures of one file.
    QStringList m_ptxasFlags;
    QHash<QString, QString> m_pybindFlags; ///< By the folder of the originals.
};

} // namespace

QList<Step> compileSteps(const QList<Unit>& units, const BuildIdentity& identity,
                         const WheelBuild& build, int jobs)
{
    // Threads multiply the memory of a compile, and that of unknown code is not known.
    const int spare = std::max(1, jobs / static_cast<int>(std::max<qsizetype>(1, units.size())));
    StepWriter writer(identity, build, build.plan.runsOthersCode() ? spare : jobs);
    return mapped(units, [&](const Unit& unit) { return writer.compile(unit); });
}

ProcessResult triedHeadersOf(const Unit& unit, const WheelBuild& build)
{
    const Compile& compile = unit.first();
    return preprocessed(commandWith(compile.flags, compile, build) << "-w", compile.source,
                        "tmp/" + unit.key(), placeForSteps(build),
                        [&] { build.context.cancel.throwIfCancelled(); })
        .outcome;
}

Command placeForSteps(const WheelBuild& build)
{
    // The commands hold nvcc's already.
    Variables variables = withoutNvccVariables(withLauncherSettings(build.variables));
    // nvcc cannot cope with some characters in its temporary folder's path.
    variables.insert("TMPDIR", "tmp");
    return {.environment = variables, .directory = build.folder};
}

QString dependencyFileOf(const QString& output)
{
    return output + ".d";
}

QString modulePath(const ModuleCommands& module)
{
    return "lib/" + module.op + (platform::isWindows() ? ".pyd" : ".so");
}

Step linkStep(const ModuleCommands& module, const QList<Unit>& units)
{
    const auto isItsOwn = [&](const Unit& unit) { return module.isForAny(unit.first().ops); };
    const QStringList objects = mapped(filtered(units, isItsOwn), &Unit::object);
    return {.output = modulePath(module),
            .inputs = objects,
            .command = module.linkBeforeObjects + objects + module.linkAfterObjects,
            .title = module.name,
            .ops = module.ops(),
            .cost = linkCost,
            .memory = linkMemory};
}

} // namespace opwright
