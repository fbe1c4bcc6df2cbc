#include "json.h"

#include "core/base/json_values.h"
#include "core/rules/rules.h"

namespace opwright {
namespace {

QJsonValue torchJson(const std::optional<TorchBuild>& torch)
{
    if (!torch)
        return {};
    return QJsonObject{{"version", torch->version}, {"cuda", orNull(torch->cuda)}};
}

QJsonObject toolkitJson(const CudaToolkit& toolkit)
{
    return {{"root", toolkit.root}, {"version", toolkit.version.toString()}};
}

QJsonObject compilerJson(const Compiler& compiler)
{
    return {{"path", compiler.path},
            {"family", compiler.family},
            {"version", compiler.version.toString()}};
}

} // namespace

QJsonObject toJson(const Fix& fix)
{
    return {{"title", textOf(fix.title)},
            {"command", orNull(fix.command)},
            {"applicable", fix.canApply()},
            {"grant", orNull(fix.remedy.grant)}};
}

QJsonArray toJson(const Findings& findings)
{
    const auto numberOf = [](const LogLine& line) {
        return line.number > 0 ? QJsonValue(line.number) : QJsonValue();
    };
    const auto lineJson = [&](const LogLine& line) {
        return QJsonObject{{"line", numberOf(line)}, {"text", line.text}};
    };
    return arrayOf(findings, [&](const Finding& finding) {
        return QJsonObject{{"cause", idOf(finding.cause)},
                           {"severity", nameOf(finding.severity)},
                           {"summary", summaryOf(finding)},
                           {"ops", arrayOf(finding.ops)},
                           {"line", numberOf(finding.evidence)},
                           {"evidence", orNull(finding.evidence.text)},
                           {"follow_ons", arrayOf(finding.followOns, lineJson)},
                           {"fixes", arrayOf(fixesOf(finding), qOverload<const Fix&>(toJson))}};
    });
}

QJsonObject toJson(const InstalledPackage& extension)
{
    return {{"name", extension.name},
            {"version", extension.version},
            {"modules", arrayOf(extension.ops)},
            {"architectures", arrayOf(extension.architectures)},
            {"stale", orNull(textOf(extension.misfit))}};
}

QJsonObject toJson(const Inventory& inventory)
{
    const Machine& machine = inventory.machine;
    const auto interpreterJson = [&](const Interpreter& row) {
        return QJsonObject{
            {"path", row.path},
            {"version", orNull(row.version)},
            {"kind", row.kind},
            {"torch", torchJson(row.torch)},
            {"problem", orNull(textOf(row.problem))},
            {inventory.package, row.installed ? row.installed->version : QJsonValue()},
            {"stale_ops", row.hasStaleOps()},
            {"extensions", arrayOf(row.extensions, qOverload<const InstalledPackage&>(toJson))},
            {"unfinished_install", row.hasOpenInstall}};
    };
    const auto gpuJson = [](const Gpu& gpu) {
        return QJsonObject{{"name", gpu.name}, {"capability", gpu.capability}};
    };
    return {{"interpreters", arrayOf(inventory.interpreters, interpreterJson)},
            {"cuda_toolkits", arrayOf(machine.toolkits, toolkitJson)},
            {"compilers", arrayOf(machine.installedCompilers(), compilerJson)},
            {"gpus", arrayOf(machine.gpus, gpuJson)},
            {"windows_sdks", arrayOf(machine.windows.sdks)},
            {"driver", orNull(machine.driver.version.toString())},
            {"enclosure", orNull(machine.system.enclosure)}};
}

QJsonObject toJson(const Assessment& assessment)
{
    const Toolchain& toolchain = assessment.toolchain;
    const Package& package = assessment.situation.package;
    const auto opJson = [](const OpVerdict& op) {
        return QJsonObject{{"name", op.name},
                           {"selected", op.selected},
                           {"verdict", nameOf(op.verdict)},
                           {"installed", op.installed},
                           {"needed_by", arrayOf(textsOf(op.neededBy))},
                           {"findings", toJson(op.findings)}};
    };
    return {{"python", assessment.situation.environment.python},
            {"torch", torchJson(assessment.situation.environment.torch)},
            {"package", package.name},
            {package.releaseKey(), orNull(package.releaseText(toolchain.release))},
            {"accelerator", toolchain.accelerator},
            {"architectures", arrayOf(toolchain.architectures)},
            {"cuda_toolkit", toolchain.toolkit ? toolkitJson(*toolchain.toolkit) : QJsonValue()},
            {"compiler", toolchain.compiler ? compilerJson(*toolchain.compiler) : QJsonValue()},
            {"findings", toJson(assessment.findings + assessment.omissions())},
            {"ops", arrayOf(assessment.ops, opJson)}};
}

QJsonObject toJson(const Review& review)
{
    return {{"changes", arrayOf(review.changes)}, {"corrections", arrayOf(review.corrections)}};
}

QJsonObject toJson(const Plan& plan)
{
    const Toolchain& toolchain = plan.toolchain;
    return {{"python", plan.environment.python},
            {"package", plan.package.name},
            {plan.package.releaseKey(), orNull(plan.package.releaseText(toolchain.release))},
            {"ops", arrayOf(plan.ops)},
            {"accelerator", toolchain.accelerator},
            {"architectures", arrayOf(toolchain.architectures)},
            {"cpu_level", toolchain.cpuLevel.isEmpty() ? nativeName : toolchain.cpuLevel},
            {"pin", plan.pinsWheel},
            {"reasons", arrayOf(textsOf(toolchain.reasons))}};
}

QJsonObject toJson(const OpResult& op)
{
    QJsonObject json{{"name", op.name},
                     {"state", nameOf(op.state)},
                     {"detail", orNull(textOf(op.detail))},
                     {"findings", toJson(op.findings)}};
    if (!op.package.isEmpty())
        json["package"] = op.package;
    return json;
}

QJsonObject toJson(const JobResult& result)
{
    QJsonObject json{{"findings", toJson(result.allFindings())},
                     {"ops", arrayOf(result.ops, qOverload<const OpResult&>(toJson))},
                     {"corrections", arrayOf(textsOf(result.cures))},
                     {"log", orNull(result.logFile)},
                     {"rolled_back", result.rolledBack}};
    if (!result.wheel.isEmpty())
        json["wheel"] = result.wheel;
    if (!result.pinnedWheel.isEmpty())
        json["pinned_wheel"] = result.pinnedWheel;
    return json;
}

QJsonObject toJson(const CacheUsage& usage)
{
    return {{"folder", usage.folder},
            {"bytes", usage.bytes},
            {"limit", usage.limit},
            {"sections", objectOf(usage.bytesBySection)}};
}

} // namespace opwright
