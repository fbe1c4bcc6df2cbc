#include "compile.h"
#include "core/base/files.h"
#include "core/diagnosis/diagnosis.h"
#include "core/packages/sources.h"
#include "core/runtime/storage.h"
#include "core/toolchain/toolchain.h"
#include "fast/wheel_cache.h"
#include "run_time_needs.h"
#include "source_edits.h"
#include "stamp.h"

#include <QDir>

namespace opwright {
namespace {

/// Why the wheel does not have an op as planned. setup.py leaves out an op that it thinks
/// incompatible, and still succeeds.
OpFailures gapsIn(const QString& wheel, const Workshop& workshop)
{
    const QMap<QString, ModuleFacts> modules = inspectModulesIn(wheel);
    // A package that is built whole may have a module for each kind of GPU.
    const QStringList together =
        concatenated(modules, [](const ModuleFacts& module) { return module.architectures; });
    OpFailures failures;
    for (const Op& op : workshop.package.ops) {
        const QStringList own = modules[op.module].architectures;
        const Findings gaps =
            architectureGaps(workshop.package.choosesOps() ? own : together, op, workshop.plan);
        if (!modules.contains(op.module))
            failures[op.name] = {makeFinding(Cause::OpDropped, fact::op(op.name))};
        else if (!own.isEmpty() && !gaps.isEmpty())
            failures[op.name] = gaps;
    }
    return failures;
}

/// The variables under which setup.py builds the plan's ops and no others.
Variables buildEnvironment(const PackagePlan& plan, const Context& context)
{
    Variables variables = correctedVariables(plan, context);
    variables.insert(plan.package.recipe.build.variables.always);
    variables.insert(
        plan.package.recipe.build.variables.byAccelerator.value(plan.toolchain.accelerator));
    for (const Op& op : plan.package.recipe.catalog.ops)
        variables.insert(op.buildVariable, plan.ops.contains(op.name) ? "1" : "0");
    if (const auto& torch = plan.environment.torch; torch && plan.runsOthersCode())
        variables.prependPaths("CMAKE_PREFIX_PATH", {torch->directory + "/share/cmake"});
    variables.insert(plan.wanted.settings);

    // setup.py writes a set into the metadata, which would differ between equal builds.
    variables.insert("PYTHONHASHSEED", "0");
    // Messages that the log rules can read.
    variables.insert("LANGUAGE", "en");
    return variables;
}

QString lastingPath(const QString& reported, const Workshop& workshop)
{
    // The fast engine's compilers run in the work folder, and pip's in the source.
    QString file = QFileInfo(QDir(workshop.folder), reported).canonicalFilePath();
    if (file.isEmpty())
        file = QFileInfo(QDir(workshop.path("src")), reported).canonicalFilePath();
    if (!file.startsWith(workshop.path("src/")))
        return file.isEmpty() ? reported : file;
    const QString name = file.mid(workshop.path("src").size());
    const QByteArray content = readFile(file);
    const QString& source = workshop.plan.package.origin.path;
    if (!source.isEmpty() && readFile(source + name) == content)
        return source + name;
    const QString copy = workshop.context.logFile().chopped(4) + "-source" + name;
    const bool kept =
        QFile::exists(copy) || (QDir().mkpath(parentOf(copy)) && QFile::copy(file, copy));
    return kept ? copy : reported;
}

void prepareSource(const QString& source, const Workshop& workshop)
{
    Package package = workshop.plan.package;
    package.origin.path = source;
    removeEntry(workshop.path("src"));
    readSource(package, workshop.plan.environment.python, workshop.path("src"), workshop.context);
    editSource(workshop.path("src"), workshop.plan.corrections);
}

OpFailures buildAfresh(const QString& source, Workshop& workshop)
{
    makeFolder(workshop.path("tmp"));
    const ToolsTemp temp(workshop.path("tmp"), workshop.variables, workshop.context);
    workshop.variables.insert("TRITON_CACHE_DIR", workshop.path("tmp"));
    // setup.py puts the commit of any repository around it into the version.
    workshop.variables.insert("GIT_CEILING_DIRECTORIES", workshop.folder);
    if (!workshop.plan.usesStockEngine())
        return buildFast(workshop, [&] { prepareSource(source, workshop); });
    prepareSource(source, workshop);
    return buildWithPip(workshop);
}

} // namespace

void Workshop::noteCure(const Correction& cure)
{
    if (mapped(cures, &Correction::id).contains(cure.id))
        return;
    cures << cure;
    context.log(say(Say::Correcting, cure.reason));
}

QString Workshop::originalFolder() const
{
    return plan.package.origin.kind == Origin::Kind::Folder ? plan.package.origin.path : QString();
}

Findings architectureGaps(const QStringList& built, const Op& op, const PackagePlan& plan)
{
    const QStringList chosen = filtered(plan.toolchain.architectures, [&](const QString& name) {
        return op.gpus.contains(versionOf(name));
    });
    const QStringList lacking = notCoveredBy(built, chosen);
    if (lacking.isEmpty())
        return {};
    const QStringList served =
        filtered(chosen, [&](const QString& name) { return !lacking.contains(name); });
    return {makeFinding(Cause::NoKernelImageLeftOut,
                        fact::built(built) + fact::arch(lacking) + fact::rest(served.join(';')))};
}

Variables correctedVariables(const PackagePlan& plan, const Context& context)
{
    Variables variables = toolchainVariables(plan, plan.toolchain, context);
    for (const Correction& correction : plan.corrections)
        variables.appendWords(correction.variables);
    return variables;
}

QStringList correctedLinkFlags(const PackagePlan& plan, const QString& op, const QString& module)
{
    QStringList flags;
    const auto& toolkit = plan.toolchain.toolkit;
    for (const Correction& correction : plan.corrections) {
        if (!correction.covers(op))
            continue;
        flags += correction.linkFlags;
        if (correction.linkStubs && toolkit && !toolkit->stubsDir.isEmpty())
            flags << "-L" + toolkit->stubsDir;
    }
    flags += flagsForCudaLibraries(module, plan);
    if (plan.usesOwnLibaio(op))
        flags << "-Wl,-rpath,$ORIGIN/../" + plan.package.recipe.build.libaioFolder.section('/', -1);
    return flags;
}

void Workshop::adoptModules(const QStringList& modules, bool haveKernels)
{
    if (modules.isEmpty())
        throw Failure(Cause::NoModuleBuilt);
    if (plan.toolchain.accelerator == Accelerator::Cuda && !haveKernels && !package.choosesOps())
        throw Failure(Cause::NoModuleBuiltKernels);
    // Another release, or a fork, may well have other modules than its recipe expects.
    const bool isAsProven = package.origin.isIndex() &&
                            package.recipe.releases.proven.contains(package.version) &&
                            plan.wanted.settings.isEmpty();
    if (!package.choosesOps() && !isAsProven)
        package.ops.clear();
    package.addModules(modules, plan.toolchain.accelerator);
    std::ranges::sort(package.ops, {}, &Op::name);
    hasAdoptedModules = true;
}

void buildWheel(const PackagePlan& plan, const QString& source, JobContext& context,
                PackageResult& result)
{
    context.startStage(say(Say::PreparingSource));
    const ScratchFolder scratch(context);
    Workshop workshop{plan, context, scratch.path(), buildEnvironment(plan, context)};
    const WheelCache cache(source, workshop);
    OpFailures failures;
    QString wheel = cache.restore();
    if (wheel.isEmpty()) {
        failures = buildAfresh(source, workshop);
        wheel = stampWheel(workshop);
        if (failures.isEmpty() || !wheel.isEmpty()) {
            OpFailures gaps = gapsIn(wheel, workshop);
            gaps.insert(failures);
            failures = gaps;
        }
        if (failures.isEmpty())
            cache.store(wheel);
    }
    result.package = workshop.package;
    result.cures = mapped(workshop.cures, &Correction::reason);
    for (const QString& op : workshop.ops()) {
        result.ops << OpResult{
            op, failures.contains(op) ? OpState::Failed : OpState::Built, {}, failures.value(op)};
        context.report(result.ops.last());
    }
    if (wheel.isEmpty() || (!failures.isEmpty() && !plan.request.skipFailed))
        return;
    const PackagePlan built = plan.asBuilt(workshop.package);
    result.wheel = withRunTimeNeeds(wheel, cudaLibrariesNeededBy(wheel, built, context),
                                    scratch.path("amended"), built, context);
    result.wheel = failures.isEmpty()
                       ? deliverWheel(result.wheel, workshop.manifest, built, context)
                       : deliverWithoutFailed(result, built, context);
}

QString withLastingPaths(const QString& output, const Workshop& workshop)
{
    QStringList lines = output.split('\n');
    for (QString& line : lines) {
        if (const auto match = matchCompilerError(line); match.hasMatch()) {
            line.replace(match.capturedStart("file"), match.capturedLength("file"),
                         lastingPath(match.captured("file"), workshop));
        }
    }
    return lines.join('\n');
}

} // namespace opwright
