#include "compile.h"
#include "core/base/files.h"
#include "core/base/json_values.h"
#include "processor.h"
#include "source_edits.h"

#include <QJsonDocument>

namespace opwright {
namespace {

/// Those that the compiler may have used. Only the ops that run on the CPU ask for any.
QStringList processorFeaturesOf(const Plan& plan)
{
    const auto runsOnCpu = [&](const QString& name) { return plan.opNeeds(name, "openmp"); };
    if (std::ranges::none_of(plan.ops, runsOnCpu))
        return {};
    const QStringList level3{"avx", "avx2", "bmi1", "bmi2", "f16c", "fma"};
    if (plan.toolchain.cpuLevel == "x86-64-v4")
        return level3 + QStringList{"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"};
    return plan.toolchain.cpuLevel.isEmpty() ? optionalInstructionsOf(plan.machine) : level3;
}

QString fingerprintOfTree(const QString& folder)
{
    QStringList files;
    for (const QFileInfo& file : entriesBelow(folder)) {
        if (file.isFile() && !file.isSymbolicLink())
            files << file.filePath().mid(folder.size()) + sha256OfFile(file.filePath());
    }
    files.sort();
    return hashOf(files);
}

} // namespace

QJsonObject manifestOf(const Plan& plan)
{
    const Toolchain& toolchain = plan.toolchain;
    const TorchBuild torch = plan.environment.torch.value_or(TorchBuild());
    return {
        {"format", manifestFormat},
        {plan.package.releaseKey(), plan.package.releaseText(toolchain.release)},
        {"ops", arrayOf(plan.ops)},
        {"accelerator", toolchain.accelerator},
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
        {"engine", plan.choices.method == BuildMethod::Stock ? "stock" : "fast"},
        {"from_checkout", plan.package.isExtension ? !plan.package.source.isFromIndex
                                                   : !plan.package.sources.areKnown},
        {"debug_info", plan.choices.debugInfo}};
}

void addToWheel(const Workshop& workshop, const QString& name, const QByteArray& content)
{
    const QString copy = workshop.path("src");
    writeIntoCopy(copy, name, content);
    writeIntoCopy(copy, "MANIFEST.in",
                  readFile(copy + "/MANIFEST.in") + "\ninclude " + name.toUtf8() + '\n');
}

void stampSource(Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    addToWheel(workshop, plan.package.name + manifestName,
               QJsonDocument(manifestOf(plan)).toJson());
    workshop.variables.insert(plan.package.variables.localVersion,
                              '+' + localVersionOf(plan, fingerprintOfTree(workshop.path("src"))));
}

QString localVersionOf(const Plan& plan, const QString& hash)
{
    const QString cuda = plan.environment.torchCuda().toString().remove('.');
    // The letter keeps pip from reading a hash of digits alone as a number.
    return QString("torch%1.%2.h%3")
        .arg(majorMinor(plan.environment.torchVersion()).toString(),
             plan.toolchain.accelerator == "cuda" ? "cu" + cuda : "cpu", hash.left(8));
}

} // namespace opwright
