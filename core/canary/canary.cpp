#include "canary.h"

#include "core/build/fast/steps.h"
#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/common/parallel.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/compat/surroundings.h"
#include "core/compat/toolchain_trial.h"
#include "core/diagnosis/diagnose.h"
#include "core/process/python_task.h"

#include <QFileInfo>
#include <QJsonArray>

namespace opwright {
namespace {

constexpr QLatin1StringView canaryName("opwright_canary");

Recipe canaryRecipe(const Plan& plan, const PathAliases& aliases, bool withKernel)
{
    const Environment& environment = plan.environment;
    const TorchBuild torch = environment.torch.value_or(TorchBuild());
    const Compiler compiler = plan.toolchain.compiler.value_or(Compiler());
    QStringList sources{"canary.cpp"};
    QStringList shared{languageStandardFlag(environment), "-I" + environment.includeDir,
                       QString("-D_GLIBCXX_USE_CXX11_ABI=%1").arg(torch.cxx11Abi ? 1 : 0)};
    for (const QString& folder : torch.includeDirs + torch.unlistedIncludeDirs())
        shared << "-I" + folder;
    QStringList libraries;
    for (const QString& folder : torch.libraryDirs)
        libraries << "-L" + folder;
    libraries += QStringList{"-lc10", "-ltorch", "-ltorch_cpu", "-ltorch_python"};
    if (!environment.condaPrefix.isEmpty()) {
        shared << "-I" + environment.condaPrefix + "/include";
        libraries << "-L" + environment.condaPrefix + "/lib";
    }
    if (const auto& toolkit = plan.toolchain.toolkit; toolkit && withKernel) {
        sources << "canary_kernel.cu";
        shared << "-DWITH_CUDA"
               << "-I" + toolkit->root + "/include";
        for (const QString& folder : toolkit->libraryDirs)
            libraries << "-L" + folder;
        libraries << "-lcudart"
                  << "-lc10_cuda";
    }
    const bool msvc = compiler.isMsvc();
    const QStringList own = msvc ? QStringList{"/nologo", "/MD", "/EHsc"} : QStringList{"-fPIC"};
    const QStringList cuda = shared + nvccTargetFlags(plan.toolchain) +
                             QStringList{"--expt-relaxed-constexpr", "-Xcompiler=" + own.join(',')};
    if (msvc)
        libraries << "-L" + environment.linkLibraryDir;
    const QString linker = msvc ? parentOf(compiler.path) + "/link.exe" : compiler.path;
    return adaptRecipe(
        {{"module", canaryName},
         {"sources", QJsonArray::fromStringList(sources)},
         {"cxx_flags",
          QJsonArray::fromStringList(shared + usersFlags({"CPPFLAGS", "CXXFLAGS"}) + own)},
         {"cuda_flags", QJsonArray::fromStringList(cuda)},
         {"link_before_objects", QJsonArray{linker, "-shared"}},
         {"link_after_objects", QJsonArray::fromStringList(libraries + usersFlags({"LDFLAGS"}))}},
        plan, aliases);
}

/// Without ninja, which the environment may not have yet. Returns the output of a failure.
std::optional<QString> runCanaryStep(const Step& step, const Workshop& workshop)
{
    makeFolder(parentOf(workshop.path(step.output)));
    const QStringList words = workshop.plan.toolchain.usesMsvc()
                                  ? commandWithResponseFile(step, step.output, workshop.folder)
                                  : step.command + QStringList{"-o", step.output};
    const Command command{words.first(), words.mid(1), variablesForSteps(workshop),
                          workshop.folder};
    workshop.context.record("$ " + commandLine(step.command));
    const Outcome outcome = runProgram(command, workshop.context.cancel(),
                                       [&](const QString& line) { workshop.context.record(line); });
    if (outcome.succeeded())
        return std::nullopt;
    return outcome.output.isEmpty() ? outcome.describe() : outcome.output;
}

struct CanaryFault {
    QString output;
    bool inKernel = false;
};

std::optional<CanaryFault> buildCanary(const Recipe& recipe, const Workshop& workshop)
{
    SourceScanner scanner(workshop.folder);
    const QList<Unit> units = planUnits({recipe}, {}, includeDirsIn(recipe.cxxFlags), scanner);
    const auto compile = [&](Unit unit) {
        const auto stepOf = [&] { return compileSteps({unit}, {}, workshop, 1).first(); };
        const Step trimmed = stepOf();
        if (!runCanaryStep(trimmed, workshop))
            return std::optional<QString>();
        unit.plain = true;
        Step plain = stepOf();
        plain.output = trimmed.output;
        return runCanaryStep(plain, workshop);
    };
    const auto failures = mapInParallel(units, workshop.plan.jobs, compile);
    for (qsizetype index = 0; index < units.size(); ++index) {
        if (const auto& output = failures[index])
            return CanaryFault{*output, units[index].first().isCuda()};
    }
    if (const auto output = runCanaryStep(linkStep(recipe, units), workshop))
        return CanaryFault{*output};
    return std::nullopt;
}

void withdrawReadiness(Assessment& assessment, const Findings& findings, bool kernelsOnly)
{
    const Toolchain& toolchain = assessment.toolchain;
    if (!kernelsOnly)
        assessment.findings += findings;
    for (OpVerdict& op : assessment.ops) {
        const bool hasKernels =
            catalog().opNeeds(op.name, "nvcc", toolchain.accelerator, toolchain.release);
        if (op.verdict != Verdict::Ready || (kernelsOnly && !hasKernels))
            continue;
        op.verdict = Verdict::Fixable;
        if (kernelsOnly)
            op.findings += findings;
    }
}

} // namespace

OpResult testToolchain(Assessment& assessment, const JobObserver& observer,
                       const CancelToken& cancel)
{
    const Toolchain& toolchain = assessment.toolchain;
    OpResult result{"canary"};
    if (!assessment.situation.choices.newEnvironment.isEmpty() || hasError(assessment.findings)) {
        result.detail = Text::tr("it was not tried, as the environment is not ready");
        return result;
    }
    Plan plan = makePlan(assessment);
    plan.launcher.clear();
    JobContext context(observer, cancel);
    context.startStage(Text::tr("Testing the toolchain"));
    const ScratchFolder scratch;
    Workshop workshop{plan, context, scratch.path(),
                      toolchainEnvironment(plan.environment, toolchain)};
    workshop.variables.insert("TMPDIR", ".");
    const bool withKernel =
        toolchain.toolkit && !hasError(toolchain.cudaFindings + toolchain.nvccFindings);
    const Recipe recipe =
        canaryRecipe(plan, linkAliases(plan.environment, workshop.folder), withKernel);
    for (const QString& source : recipe.sources)
        writeFile(workshop.path(source), readFile(":/ops/canary/" + QFileInfo(source).fileName()));

    std::optional<CanaryFault> fault = buildCanary(recipe, workshop);
    if (!fault) {
        const Command python{plan.environment.python, {}, cleanEnvironment(), workshop.folder, 600};
        const QJsonObject request{{"folder", workshop.path("lib")}, {"has_kernel", withKernel}};
        const auto record = [&](const QString& line) { context.record(line); };
        const TaskResult task = PythonTask(python, "canary", request, cancel, record).finish();
        if (task.succeeded())
            return {result.name, task.answer["state"] == "ran" ? OpState::Ran : OpState::Loaded,
                    task.answer["detail"].toString()};
        fault = CanaryFault{task.detail(), task.detail().contains("CUDA error")};
    }
    result.detail = firstError(fault->output);
    const Facts facts{
        {"detail", result.detail}, {"python", plan.environment.python}, {"log", context.logFile()}};
    result.findings = explainFailure(fault->output, "canary-failed", facts);
    addFacts(result.findings, surroundingsOf(assessment.situation, toolchain));
    pointIntoLog(result.findings, context.logFile());
    withdrawReadiness(assessment, result.findings, fault->inKernel);
    return result;
}

} // namespace opwright
