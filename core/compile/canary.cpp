#include "canary.h"

#include "core/base/json_values.h"
#include "core/base/parallel.h"
#include "core/base/shell.h"
#include "core/diagnosis/diagnosis.h"
#include "core/python/python_task.h"
#include "core/rules/fix_facts.h"
#include "core/rules/planning.h"
#include "core/toolchain/commands.h"
#include "fast/flags.h"
#include "fast/steps.h"
#include "fast/thin_commands.h"

namespace opwright {
namespace {

constexpr QLatin1StringView canaryName("opwright_canary");

ModuleCommands canaryCommands(const PackagePlan& plan, const PathAliases& aliases, bool withKernel,
                              const Host& host)
{
    const Environment& environment = plan.environment;
    const TorchBuild& torch = environment.torch.value();
    const Compiler& compiler = plan.toolchain.compiler.value();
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

ModuleCommands portableCanaryCommands(const WheelBuild& build, const PathAliases& aliases,
                                      bool withKernel)
{
    placeThinHeaders(build);
    const QJsonObject declared{
        {"module", canaryName},
        {"sources",
         withKernel ? QJsonArray{"canary.cpp", "canary_kernel.cu"} : QJsonArray{"canary.cpp"}},
        {"cxx_flags", withKernel ? QJsonArray{"-DWITH_CUDA"} : QJsonArray()}};
    return adaptCommands(withPortableCommands(declared, build), build.plan, aliases,
                         {.areAlwaysGccs = true});
}

ProcessResult runCanaryStep(const Step& step, const WheelBuild& build)
{
    build.context.record("$ " + commandLine(step.command));
    ProcessResult result =
        runStep(step, dialectOf(build.plan.toolchain), placeForSteps(build), build.context.cancel);
    for (const QString& line : result.output.split('\n', Qt::SkipEmptyParts))
        build.context.record(line);
    return result;
}

struct CanaryFault {
    ProcessResult process;
    bool inKernel = false;
};

std::optional<CanaryFault> buildCanary(const ModuleCommands& module, const WheelBuild& build)
{
    SourceScanner scanner(build.folder);
    const QList<Unit> units = planUnits({module}, build.plan.package.recipe.build.sources, {},
                                        includeDirsIn(module.cxxFlags), scanner);
    const auto compile = [&](Unit unit) {
        const auto stepOf = [&] { return compileSteps({unit}, {}, build, 1).first(); };
        const Step trimmed = stepOf();
        if (runCanaryStep(trimmed, build).succeeded())
            return ProcessResult();
        unit.shortcuts = Shortcuts::None;
        Step plain = stepOf();
        plain.output = trimmed.output;
        return runCanaryStep(plain, build);
    };
    const auto results = mapInParallel(units, build.plan.jobs, compile);
    for (qsizetype index = 0; index < units.size(); ++index) {
        if (!results[index].succeeded())
            return CanaryFault{results[index], units[index].first().isCuda()};
    }
    if (const ProcessResult link = runCanaryStep(linkStep(module, units), build); !link.succeeded())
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
    WheelBuild build{plan, context, scratch.path(), correctedVariables(plan, context)};
    const ToolsTemp temp(build.folder, build.variables, context);
    makeFolder(build.path("tmp"));
    const bool withKernel =
        toolchain.toolkit && !hasError(toolchain.cudaFindings + toolchain.nvccFindings);
    const PathAliases aliases = linkAliases(plan.environment, build.folder, context);
    const ModuleCommands module = toolchain.usesThinHeaders()
                                      ? portableCanaryCommands(build, aliases, withKernel)
                                      : canaryCommands(plan, aliases, withKernel, context);
    for (const QString& source : module.sources.filter("src/"))
        writeFile(build.path(source), readFile(":/ops/canary/" + fileNameOf(source)));

    std::optional<CanaryFault> fault = buildCanary(module, build);
    if (!fault) {
        const Command python{
            plan.environment.python, {}, context.cleanVariables(), build.folder, 600};
        const QJsonObject request{{"folder", build.path("lib")}, {"has_kernel", withKernel}};
        const TaskResult task = runTask(python, "canary", request, context, context.recordSink());
        if (task.succeeded())
            return {result.name, task.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded,
                    task.detail()};
        fault = CanaryFault{task.process, task.process.output.contains("CUDA error")};
    }
    result.detail = firstError(fault->process);
    const auto facts = fact::python(plan.environment.python) + fact::log(context.logFile());
    result.findings =
        withFacts(explainFailure(fault->process, Cause::CanaryFailed, facts, plan.package),
                  fixFactsOf(assessment.situation, toolchain));
    pointIntoLog(result.findings, context.logFile());
    assessment.withdrawReadiness(result.findings, fault->inKernel);
    return result;
}

} // namespace opwright
