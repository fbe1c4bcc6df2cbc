#include "compile.h"
#include "core/base/files.h"
#include "core/diagnosis/diagnosis.h"
#include "core/runtime/storage.h"
#include "core/toolchain/toolchain.h"
#include "fast/wheel_cache.h"
#include "run_time_needs.h"
#include "source_edits.h"

#include <QDir>

namespace opwright {
namespace {

/// setup.py leaves out an op that it thinks incompatible, and still succeeds.
OpFailures opsMissingFrom(const QString& wheel, const Plan& plan)
{
    const QStringList modules = modulesInWheel(wheel);
    OpFailures missing;
    for (const QString& op : plan.ops) {
        if (!modules.contains(plan.package.find(op)->module))
            missing[op] = {makeFinding(Cause::OpDropped, fact::op(op))};
    }
    return missing;
}

/// Some packages have a module for each kind of GPU, so an extension's count together.
OpFailures opsLackingArchitectures(const QString& wheel, const Plan& plan)
{
    if (plan.toolchain.architectures.isEmpty())
        return {};
    const QMap<QString, ModuleFacts> modules = inspectModulesIn(wheel);
    const QStringList together =
        concatenated(modules, [](const ModuleFacts& module) { return module.architectures; });
    OpFailures failures;
    for (const QString& name : plan.ops) {
        const Op& op = *plan.package.find(name);
        const QStringList own = modules[op.module].architectures;
        const Findings gaps = architectureGaps(plan.package.isExtension ? together : own, op, plan);
        if (!own.isEmpty() && !gaps.isEmpty())
            failures[name] = gaps;
    }
    return failures;
}

bool usesOwnLibaio(const Plan& plan, const QString& op)
{
    return plan.opNeeds(op, "libaio") && plan.machine.programs.hasOwnLibaio;
}

/// The ops must go on working when Opwright's folder is cleared, so the wheel gets a copy.
void packOwnLibaio(const Workshop& workshop)
{
    const QStringList& ops = workshop.plan.ops;
    if (std::ranges::none_of(ops,
                             [&](const QString& op) { return usesOwnLibaio(workshop.plan, op); }))
        return;
    addToWheel(workshop, workshop.plan.package.libaioFolder + "/libaio.so.1",
               readFile(workshop.context.toolsFolder() + "/libaio/lib/libaio.so.1"));
}

/// The variables under which setup.py builds the plan's ops and no others.
Variables buildEnvironment(const Plan& plan, const Context& context)
{
    Variables variables = correctedVariables(plan, context);
    variables.insert(plan.package.variables.always);
    variables.insert(plan.package.variables.byAccelerator.value(plan.toolchain.accelerator));
    for (const QString& op : plan.package.isExtension ? QStringList() : plan.ops)
        variables.insert(plan.package.find(op)->buildVariable, "1");
    if (const auto& torch = plan.environment.torch; torch && plan.package.isExtension)
        variables.prependPaths("CMAKE_PREFIX_PATH", {torch->directory + "/share/cmake"});
    variables.insert(plan.choices.settings);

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
    const Plan& plan = workshop.plan;
    const QString& source =
        plan.package.isExtension ? plan.package.source.path : plan.choices.source;
    if (!source.isEmpty() && readFile(source + name) == content)
        return source + name;
    const QString copy = workshop.context.logFile().chopped(4) + "-source" + name;
    const bool kept =
        QFile::exists(copy) || (QDir().mkpath(parentOf(copy)) && QFile::copy(file, copy));
    return kept ? copy : reported;
}

void prepareSource(const QString& source, Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    removeEntry(workshop.path("src"));
    readSource(plan.environment.python, source, workshop.path("src"), workshop.context);
    editSource(workshop.path("src"), plan.corrections);
    packOwnLibaio(workshop);
    if (!plan.package.isExtension)
        stampSource(workshop);
}

OpFailures buildAfresh(const QString& source, Workshop& workshop)
{
    makeFolder(workshop.path("tmp"));
    const ToolsTemp temp(workshop.path("tmp"), workshop.variables, workshop.context);
    workshop.variables.insert("TRITON_CACHE_DIR", workshop.path("tmp"));
    // setup.py puts the commit of any repository around it into the version.
    workshop.variables.insert("GIT_CEILING_DIRECTORIES", workshop.folder);
    if (workshop.plan.choices.method == BuildMethod::Fast)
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
    const QString& source = plan.package.source.path;
    return !source.isEmpty() && QFileInfo(source).isDir() ? source : QString();
}

Findings architectureGaps(const QStringList& built, const Op& op, const Plan& plan)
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

Variables correctedVariables(const Plan& plan, const Context& context)
{
    Variables variables = toolchainVariables(plan.environment, plan.toolchain, context);
    for (const Correction& correction : plan.corrections)
        variables.appendWords(correction.variables);
    return variables;
}

QStringList correctedLinkFlags(const Plan& plan, const QString& op)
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
    flags += flagsForCudaLibraries(
        plan.package.find(op) ? plan.package.find(op)->module : QString(), plan);
    if (usesOwnLibaio(plan, op))
        flags << "-Wl,-rpath,$ORIGIN/../" + plan.package.libaioFolder.section('/', -1);
    return flags;
}

QString buildWheel(Plan& plan, const QString& source, JobContext& context, JobResult& result)
{
    QList<OpResult>& ops = result.ops;
    context.startStage(say(Say::PreparingSource));
    const ScratchFolder scratch(context);
    Workshop workshop{plan, context, scratch.path(), buildEnvironment(plan, context)};
    const WheelCache cache(source, workshop);
    OpFailures failures;
    const bool isCached = cache.restore();
    if (!isCached)
        failures = buildAfresh(source, workshop);
    result.cures = mapped(workshop.cures, &Correction::reason);

    QString wheel = entriesOf(workshop.path("dist"), "*.whl").value(0);
    workshop.manifest = manifestOf(plan);
    if (plan.package.isExtension && !wheel.isEmpty())
        wheel = stampWheel(wheel, workshop);
    if (failures.isEmpty() || !wheel.isEmpty()) {
        OpFailures missing = opsMissingFrom(wheel, plan);
        if (!isCached)
            missing.insert(opsLackingArchitectures(wheel, plan));
        missing.insert(failures);
        failures = missing;
    }
    if (!isCached && failures.isEmpty())
        cache.store();

    if (!wheel.isEmpty())
        wheel = withRunTimeNeeds(wheel, cudaLibrariesNeededBy(wheel, plan, context),
                                 scratch.path("amended"), plan, context);

    for (const QString& op : plan.ops) {
        ops << OpResult{
            op, failures.contains(op) ? OpState::Failed : OpState::Built, {}, failures.value(op)};
        context.report(ops.last());
    }
    if (failures.isEmpty())
        return deliverWheel(wheel, workshop.manifest, plan, context);
    return plan.choices.skipFailed && !wheel.isEmpty()
               ? deliverWithoutFailed(wheel, ops, plan, context)
               : QString();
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
