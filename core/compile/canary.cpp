#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/base/shell.h"
#include "core/compile/fast/steps.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/rules.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"
#include "core/toolchain/toolchain.h"

namespace opwright {
namespace {

constexpr QLatin1StringView canaryName("opwright_canary");

ModuleCommands canaryCommands(const PackagePlan& plan, const PathAliases& aliases, bool withKernel,
                              const Host& host)
{
    const Environment& environment = plan.environment;
    const TorchBuild torch = environment.torch.value_or(TorchBuild());
    const Compiler compiler = plan.toolchain.compiler.value_or(Compiler());
    QStringList sources{"canary.cpp"};
    QStringList shared{languageStandardFlag(environment), "-I" + environment.headers.folder,
                       QString("-D_GLIBCXX_USE_CXX11_ABI=%1").arg(torch.cxx11Abi ? 1 : 0)};
    for (const QString& folder : torch.includeDirs + torch.unlistedIncludeDirs())
        shared << "-I" + folder;
    QStringList libraries;
    for (const QString& folder : torch.libraryDirs)
        libraries << "-L" + folder;
    libraries += QStringList{"-lc10", "-ltorch", "-ltorch_cpu", "-ltorch_python"};
    if (!environment.base.condaPrefix.isEmpty()) {
        shared << "-I" + environment.base.condaPrefix + "/include";
        libraries << "-L" + environment.base.condaPrefix + "/lib";
    }
    if (const auto& toolkit = plan.toolchain.toolkit; toolkit && withKernel) {
        sources << "canary_kernel.cu";
        shared += QStringList{"-DWITH_CUDA", "-I" + toolkit->root + "/include"};
        for (const QString& folder : toolkit->libraryDirs)
            libraries << "-L" + folder;
        libraries += QStringList{"-lcudart", "-lc10_cuda"};
    }
    const Dialect& dialect = dialectOf(plan.toolchain);
    const QStringList& own = dialect.traits.moduleFlags;
    const QStringList cuda = shared + nvccTargetFlags(plan.toolchain) +
                             QStringList{"--expt-relaxed-constexpr", "-Xcompiler=" + own.join(',')};
    if (dialect.traits.forWindows)
        libraries << "-L" + environment.headers.libraryDir;

    return adaptCommands(
        {{"module", canaryName},
         {"sources", arrayOf(sources)},
         {"cxx_flags", arrayOf(shared + usersFlags(plan, host).compile + own)},
         {"cuda_flags", arrayOf(cuda)},
         {"link_before_objects", QJsonArray{dialect.linkerOf(compiler), "-shared"}},
         {"link_after_objects", arrayOf(libraries + usersFlags(plan, host).link)}},
        plan, aliases, {.areAlwaysGccs = true});
}

ModuleCommands portableCanaryCommands(const Workshop& workshop, const PathAliases& aliases,
                                      bool withKernel)
{
    placeThinHeaders(workshop);
    const QJsonObject declared{
        {"module", canaryName},
        {"sources",
         withKernel ? QJsonArray{"canary.cpp", "canary_kernel.cu"} : QJsonArray{"canary.cpp"}},
        {"cxx_flags", withKernel ? QJsonArray{"-DWITH_CUDA"} : QJsonArray()}};
    return adaptCommands(withPortableCommands(declared, workshop), workshop.plan, aliases,
                         {.areAlwaysGccs = true});
}

ProcessResult runCanaryStep(const Step& step, const Workshop& workshop)
{
    workshop.context.record("$ " + commandLine(step.command));
    ProcessResult result = runStep(step, dialectOf(workshop.plan.toolchain),
                                   placeForSteps(workshop), workshop.context.cancel);
    for (const QString& line : result.output.split('\n', Qt::SkipEmptyParts))
        workshop.context.record(line);
    return result;
}

struct CanaryFault {
    ProcessResult process;
    bool inKernel = false;
};

std::optional<CanaryFault> buildCanary(const ModuleCommands& module, const Workshop& workshop)
{
    SourceScanner scanner(workshop.folder);
    const QList<Unit> units = planUnits({module}, workshop.plan.package.recipe.build.sources, {},
                                        includeDirsIn(module.cxxFlags), scanner);
    const auto compile = [&](Unit unit) {
        const auto stepOf = [&] { return compileSteps({unit}, {}, workshop, 1).first(); };
        const Step trimmed = stepOf();
        if (runCanaryStep(trimmed, workshop).succeeded())
            return ProcessResult();
        unit.shortcuts = Shortcuts::None;
        Step plain = stepOf();
        plain.output = trimmed.output;
        return runCanaryStep(plain, workshop);
    };
    const auto results = mapInParallel(units, workshop.plan.jobs, compile);
    for (qsizetype index = 0; index < units.size(); ++index) {
        if (!results[index].succeeded())
            return CanaryFault{results[index], units[index].first().isCuda()};
    }
    if (const ProcessResult link = runCanaryStep(linkStep(module, units), workshop);
        !link.succeeded())
        return CanaryFault{link};
    return std::nullopt;
}

} // namespace

OpResult runCanary(PackageAssessment& assessment, JobContext& context)
{
    const Toolchain& toolchain = assessment.toolchain;
    OpResult result{"canary"};
    PackagePlan plan = makePlan({{assessment}}).packages.first();
    plan.launcher.clear();

    context.startStage(say(Say::TestingToolchain));
    const ScratchFolder scratch(context);
    Workshop workshop{plan, context, scratch.path(), correctedVariables(plan, context)};
    const ToolsTemp temp(workshop.folder, workshop.variables, context);
    makeFolder(workshop.path("tmp"));
    const bool withKernel =
        toolchain.toolkit && !hasError(toolchain.cudaFindings + toolchain.nvccFindings);
    const PathAliases aliases = linkAliases(plan.environment, workshop.folder, context);
    const ModuleCommands module = dialectOf(toolchain).traits.usesThinHeaders
                                      ? portableCanaryCommands(workshop, aliases, withKernel)
                                      : canaryCommands(plan, aliases, withKernel, context);
    for (const QString& source : module.sources.filter("src/"))
        writeFile(workshop.path(source), readFile(":/ops/canary/" + QFileInfo(source).fileName()));

    std::optional<CanaryFault> fault = buildCanary(module, workshop);
    if (!fault) {
        const Command python{
            plan.environment.python, {}, context.cleanVariables(), workshop.folder, 600};
        const QJsonObject request{{"folder", workshop.path("lib")}, {"has_kernel", withKernel}};
        const TaskResult task =
            PythonTask(python, "canary", request, context, context.recordSink()).finish();
        if (task.succeeded())
            return {result.name, task.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded,
                    task.detail()};
        fault = CanaryFault{task.process, task.process.output.contains("CUDA error")};
    }
    result.detail = firstError(fault->process);
    const auto facts = fact::python(plan.environment.python) + fact::log(context.logFile());
    result.findings =
        withFacts(explainFailure(fault->process, Cause::CanaryFailed, facts, plan.package),
                  surroundingsOf(assessment.situation, toolchain));
    pointIntoLog(result.findings, context.logFile());
    assessment.withdrawReadiness(result.findings, fault->inKernel);
    return result;
}

} // namespace opwright
