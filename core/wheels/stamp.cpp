#include "stamp.h"

#include "core/base/json_values.h"
#include "deliver.h"

#include <QJsonDocument>

namespace opwright {
namespace {

/// The instructions that the compiler may have used. Only the ops that run on the CPU ask for any.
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
    const TorchBuild& torch = plan.environment.torch.value();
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
        {"has_kernels", plan.hasKernels},
        {"from_checkout", plan.package.origin.isCheckout()},
        {"debug_info", plan.request.tools.debugInfo}};
}

QString localVersionOf(const PackagePlan& plan, const QString& hash)
{
    const QString cuda = plan.environment.torchCuda().toString().remove('.');
    // The letter keeps pip from reading a hash of digits alone as a number.
    return QString("torch%1.%2.h%3")
        .arg(majorMinor(plan.environment.torchVersion()).toString(),
             plan.toolchain.accelerator == Accelerator::Cuda ? "cu" + cuda : "cpu", hash.left(8));
}

QString stampWheel(const QString& wheel, const QJsonObject& manifest, const QString& folder,
                   const PackagePlan& plan, JobContext& context)
{
    // The ops must go on working when Opwright's folder is cleared, so the wheel gets a copy of the
    // library.
    QJsonObject files;
    if (std::ranges::any_of(plan.ops, [&](const QString& op) { return plan.usesOwnLibaio(op); }))
        files[plan.package.recipe.build.libaioFolder + "/libaio.so.1"] =
            context.toolsFolder() + "/libaio/lib/libaio.so.1";
    makeFolder(folder);
    const QJsonObject request{{"local_version", localVersionOf(plan, "00000000")},
                              {"manifest", manifest},
                              {"proof", plan.package.survey.proof},
                              {"files", files}};
    return repack(wheel, request, folder, plan, context).value("wheel").toString();
}

QStringList optionalInstructionsOf(const Machine& machine)
{
    static const QRegularExpression instructions("^(avx|bmi|f16c$|fma|gfni$|sse4_|sve|asimd)");
    return machine.system.processorFeatures.filter(instructions);
}

} // namespace opwright
