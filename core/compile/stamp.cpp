#include "stamp.h"

#include "compile.h"
#include "core/base/files.h"
#include "core/base/json_values.h"
#include "processor.h"
#include "source_edits.h"

#include <QJsonDocument>

namespace opwright {
namespace {

/// Those that the compiler may have used. Only the ops that run on the CPU ask for any.
QStringList processorFeaturesOf(const PackagePlan& plan)
{
    const auto runsOnCpu = [&](const QString& name) { return plan.opNeeds(name, "openmp"); };
    if (std::ranges::none_of(plan.ops, runsOnCpu))
        return {};
    const QStringList level3{"avx", "avx2", "bmi1", "bmi2", "f16c", "fma"};
    if (plan.toolchain.cpuLevel == "x86-64-v4")
        return level3 + QStringList{"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"};
    return plan.toolchain.cpuLevel.isEmpty() ? optionalInstructionsOf(plan.machine) : level3;
}

} // namespace

QJsonObject manifestOf(const PackagePlan& plan)
{
    const Toolchain& toolchain = plan.toolchain;
    const TorchBuild torch = plan.environment.torch.value_or(TorchBuild());
    return {
        {"format", manifestFormat},
        {plan.package.releaseKey(), plan.package.version},
        // Without a record, the installed ops are found by their modules.
        {"ops", plan.package.recipe.record ? arrayOf(plan.ops)
                                           : arrayOf(plan.chosenPart().ops, &Op::module)},
        {"accelerator", nameOf(toolchain.accelerator)},
        {"architectures", arrayOf(toolchain.architectures)},
        {"cpu_level", plan.toolchain.cpuLevel.isEmpty() ? "native" : plan.toolchain.cpuLevel},
        {"cpu_features", arrayOf(processorFeaturesOf(plan))},
        {"python", plan.environment.version.toString()},
        {"glibc", orNull(plan.machine.system.glibc.toString())},
        {"torch", QJsonObject{{"version", torch.version},
                              {"cuda", orNull(torch.cuda)},
                              {"cxx11_abi", torch.cxx11Abi}}},
        {"cuda_toolkit", orNull(toolchain.toolkit ? toolchain.toolkit->version.toString() : "")},
        {"compiler", orNull(toolchain.compiler ? toolchain.compiler->name() : "")},
        {"engine", plan.usesStockEngine() ? "stock" : "fast"},
        {"from_checkout", plan.package.origin.isCheckout()},
        {"debug_info", plan.request.tools.debugInfo}};
}

QString stampWheel(Workshop& workshop)
{
    const PackagePlan& plan = workshop.plan;
    Package& package = workshop.package;
    const QString wheel = entriesOf(workshop.path("dist"), "*.whl").value(0);
    if (wheel.isEmpty())
        return {};
    // Without a recording, only the wheel tells what was built.
    if (plan.runsOthersCode() && !workshop.hasAdoptedModules) {
        // Its other libraries need not be modules, unless none is linked with torch.
        const QStringList modules = inspectWheel(wheel, package).built.ops;
        workshop.adoptModules(modules.isEmpty() ? inspectModulesIn(wheel).keys() : modules,
                              !architecturesInWheel(wheel).isEmpty());
    }
    package.name = packageOfWheel(wheel);
    package.version = QFileInfo(wheel).fileName().section('-', 1, 1).section('+', 0, 0);
    workshop.manifest = manifestOf(plan.asBuilt(package));
    if (plan.runsOthersCode()) {
        workshop.manifest["architectures"] = arrayOf(architecturesInWheel(wheel));
        workshop.manifest["cpu_features"] =
            arrayOf(instructionsAllowedBy(workshop.compileFlags, workshop));
    }

    // The ops must go on working when Opwright's folder is cleared, so the wheel gets a copy of the
    // library.
    QJsonObject files;
    if (std::ranges::any_of(plan.ops, [&](const QString& op) { return plan.usesOwnLibaio(op); }))
        files[package.recipe.build.libaioFolder + "/libaio.so.1"] =
            workshop.context.toolsFolder() + "/libaio/lib/libaio.so.1";
    makeFolder(workshop.path("stamped"));
    const QJsonObject request{{"local_version", localVersionOf(plan, "00000000")},
                              {"manifest", workshop.manifest},
                              {"proof", package.survey.proof},
                              {"files", files}};
    return repack(wheel, request, workshop.path("stamped"), plan, workshop.context)
        .value("wheel")
        .toString();
}

QString localVersionOf(const PackagePlan& plan, const QString& hash)
{
    const QString cuda = plan.environment.torchCuda().toString().remove('.');
    // The letter keeps pip from reading a hash of digits alone as a number.
    return QString("torch%1.%2.h%3")
        .arg(majorMinor(plan.environment.torchVersion()).toString(),
             plan.toolchain.accelerator == Accelerator::Cuda ? "cu" + cuda : "cpu", hash.left(8));
}

} // namespace opwright
