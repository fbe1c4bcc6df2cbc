#include "json.h"

namespace opwright {
namespace {

template <typename Item, typename Convert>
QJsonArray arrayOf(const QList<Item>& items, Convert convert)
{
    QJsonArray array;
    for (const Item& item : items)
        array << convert(item);
    return array;
}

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

QJsonValue orNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

QJsonObject toJson(const Fix& fix)
{
    return {{"title", fix.title},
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
        return QJsonObject{
            {"cause", finding.cause},
            {"severity", nameOf(finding.severity)},
            {"summary", finding.summary},
            {"ops", QJsonArray::fromStringList(finding.ops)},
            {"line", numberOf(finding.evidence)},
            {"evidence", orNull(finding.evidence.text)},
            {"follow_ons", arrayOf(finding.followOns, lineJson)},
            {"fixes", arrayOf(finding.fixes, [](const Fix& fix) { return toJson(fix); })}};
    });
}

QJsonObject toJson(const QList<Interpreter>& interpreters, const Machine& machine)
{
    const auto interpreterJson = [](const Interpreter& row) {
        return QJsonObject{{"path", row.path},
                           {"version", orNull(row.version)},
                           {"kind", row.kind},
                           {"torch", torchJson(row.torch)},
                           {"problem", orNull(row.problem)},
                           {"deepspeed", row.deepspeed ? row.deepspeed->version : QJsonValue()},
                           {"stale_ops", row.hasStaleOps()},
                           {"unfinished_install", row.hasOpenInstall}};
    };
    const auto gpuJson = [](const Gpu& gpu) {
        return QJsonObject{{"name", gpu.name}, {"capability", gpu.capability}};
    };
    return {{"interpreters", arrayOf(interpreters, interpreterJson)},
            {"cuda_toolkits", arrayOf(machine.toolkits, toolkitJson)},
            {"compilers", arrayOf(machine.compilers, compilerJson)},
            {"gpus", arrayOf(machine.gpus, gpuJson)},
            {"windows_sdks", QJsonArray::fromStringList(machine.windowsSdks)},
            {"driver", orNull(machine.driver.toString())},
            {"enclosure", orNull(machine.enclosure)}};
}

QJsonObject toJson(const Assessment& assessment)
{
    const Toolchain& toolchain = assessment.toolchain;
    const auto opJson = [](const OpVerdict& op) {
        return QJsonObject{{"name", op.name},
                           {"selected", op.selected},
                           {"verdict", nameOf(op.verdict)},
                           {"needed_by", QJsonArray::fromStringList(op.neededBy)},
                           {"findings", toJson(op.findings)}};
    };
    return {{"python", assessment.situation.environment.python},
            {"torch", torchJson(assessment.situation.environment.torch)},
            {"deepspeed", toolchain.release.toString()},
            {"accelerator", toolchain.accelerator},
            {"architectures", QJsonArray::fromStringList(toolchain.architectures)},
            {"cuda_toolkit", toolchain.toolkit ? toolkitJson(*toolchain.toolkit) : QJsonValue()},
            {"compiler", toolchain.compiler ? compilerJson(*toolchain.compiler) : QJsonValue()},
            {"findings", toJson(assessment.findings + assessment.omissions())},
            {"ops", arrayOf(assessment.ops, opJson)}};
}

QJsonObject toJson(const Review& review)
{
    return {{"changes", QJsonArray::fromStringList(review.changes)},
            {"corrections", QJsonArray::fromStringList(review.corrections)}};
}

QJsonObject toJson(const OpResult& op)
{
    return {{"name", op.name},
            {"state", nameOf(op.state)},
            {"detail", orNull(op.detail)},
            {"findings", toJson(op.findings)}};
}

QJsonObject toJson(const JobResult& result)
{
    const auto opJson = [](const OpResult& op) { return toJson(op); };
    QJsonObject json{{"findings", toJson(result.allFindings())},
                     {"ops", arrayOf(result.ops, opJson)},
                     {"log", orNull(result.logFile)},
                     {"rolled_back", result.rolledBack}};
    if (!result.wheel.isEmpty())
        json["wheel"] = result.wheel;
    return json;
}

QJsonObject toJson(const CacheUsage& usage)
{
    QJsonObject sections;
    for (const auto& [name, bytes] : usage.bytesBySection.asKeyValueRange())
        sections[name] = bytes;
    return {{"folder", usage.folder},
            {"bytes", usage.bytes},
            {"limit", usage.limit},
            {"sections", sections}};
}

} // namespace opwright
