#include "wheel_build.h"

#include "core/diagnosis/diagnosis.h"
#include "core/toolchain/commands.h"
#include "core/wheels/run_time_needs.h"

namespace opwright {
namespace {

QString lastingPath(const QString& reported, const WheelBuild& build)
{
    // The fast engine's compilers run in the work folder, and pip's in the source.
    QString file = QFileInfo(QDir(build.folder), reported).canonicalFilePath();
    if (file.isEmpty())
        file = QFileInfo(QDir(build.path("src")), reported).canonicalFilePath();
    if (!file.startsWith(build.path("src/")))
        return file.isEmpty() ? reported : file;
    const QString name = file.mid(build.path("src").size());
    const QByteArray content = readFile(file);
    const QString& source = build.plan.package.origin.path;
    if (!source.isEmpty() && readFile(source + name) == content)
        return source + name;
    const QString copy = build.context.logFile().chopped(4) + "-source" + name;
    const bool kept =
        pathExists(copy) || (QDir().mkpath(parentOf(copy)) && QFile::copy(file, copy));
    return kept ? copy : reported;
}

/// Otherwise a build without modules is all that pip would have made too.
bool expectsModules(const PackagePlan& plan)
{
    const Package& package = plan.package;
    const auto installed = plan.installed();
    return package.survey.compiles &&
           (package.choosesOps() || !package.recipe.modules.names.isEmpty() ||
            !plan.wanted.settings.isEmpty() ||
            (plan.installs() && installed && !installed->ops.isEmpty()));
}

} // namespace

void WheelBuild::adoptModules(const QStringList& modules, bool haveKernels)
{
    // A project needs the package even where its extension is only an option that is turned off.
    if (modules.isEmpty() && !plan.request.setup && expectsModules(plan))
        throw Failure(Cause::NoModuleBuilt);
    if (!modules.isEmpty() && plan.toolchain.accelerator == Accelerator::Cuda && !haveKernels &&
        !package.choosesOps() && (package.survey.cudaFiles > 0 || !package.survey.hasNativeCode))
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

void WheelBuild::noteCure(const Correction& cure)
{
    if (mapped(cures, &Correction::id).contains(cure.id))
        return;
    cures << cure;
    context.log(say(Say::Correcting, cure.reason));
}

QString WheelBuild::outputOf(const QStringList& words) const
{
    Command command{words.first(), words.mid(1), variables, folder, 60};
    command.environment.insert("LC_ALL", "C");
    return runProgram(command, context.cancel).output;
}

QString WheelBuild::originalFolder() const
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
    const QStringList served = without(chosen, lacking);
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

QString withLastingPaths(const QString& output, const WheelBuild& build)
{
    QStringList lines = output.split('\n');
    for (QString& line : lines) {
        if (const auto match = matchCompilerError(line); match.hasMatch()) {
            line.replace(match.capturedStart("file"), match.capturedLength("file"),
                         lastingPath(match.captured("file"), build));
        }
    }
    return lines.join('\n');
}

} // namespace opwright
