#include "json.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/rules/fixes.h"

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

QJsonObject publishedWheelJson(const PublishedWheel& wheel, int secondsSaved)
{
    return {{"name", wheel.fileName},
            {"address", withoutCredentials(wheel.address)},
            {"from", wheel.place},
            {"kind", nameOf(wheel.provenance)},
            {"bytes", wheel.bytes > 0 ? wheel.bytes : QJsonValue()},
            {"sha256", orNull(wheel.sha256.isEmpty() ? wheel.publishedSha256() : wheel.sha256)},
            {"seconds_saved", secondsSaved > 0 ? secondsSaved : QJsonValue()}};
}

QJsonObject passedWheelJson(const PassedWheel& wheel)
{
    return {{"name", orNull(wheel.fileName)},
            {"cause", idOf(wheel.reason.cause)},
            {"summary", summaryOf(wheel.reason)}};
}

QJsonObject packageJson(const Package& package, Supply supply, const WheelSearch& search,
                        const QString& state)
{
    const Origin& origin = package.origin;
    return {{"name", package.name},
            {"version", orNull(package.version)},
            {"origin", orNull(origin.isIndex() ? origin.indexes.join(", ") : origin.spec)},
            {"supply", nameOf(supply)},
            {"published", search.chosen ? publishedWheelJson(*search.chosen, search.secondsSaved)
                                        : QJsonValue()},
            {"passed_over", arrayOf(search.passedOver, passedWheelJson)},
            {"why_built", arrayOf(search.chosen ? QStringList() : textsOf(search.remarks))},
            {"state", state}};
}

/// The fields that stand at the top of an answer are those of its first package.
QJsonObject subjectJson(const Situation& situation, const Toolchain& toolchain)
{
    const Package& package = situation.package;
    return {{"python", situation.environment.python},
            {"package", orNull(package.name)},
            {package.releaseKey(), orNull(package.version)},
            {"accelerator", nameOf(toolchain.accelerator)},
            {"architectures", arrayOf(toolchain.architectures)}};
}

QString stateOf(const PackageResult& package, const JobResult& result)
{
    if (package.hasFailed ||
        (package.supply == Supply::Kept && !namesOfFailed(package.ops).isEmpty()))
        return "failed";
    if (package.supply == Supply::Kept || (result.delivered && result.installed))
        return "installed";
    return package.wheel.isEmpty() ? "planned" : "built";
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
            {"modules", arrayOf(extension.modules.keys())},
            {"architectures", arrayOf(extension.architectures)},
            {"stale", orNull(textOf(extension.misfit))}};
}

QJsonObject toJson(const Inventory& inventory)
{
    const Machine& machine = inventory.machine;
    const auto interpreterJson = [&](const Interpreter& row) {
        QJsonObject json{{"path", row.path},
                         {"version", orNull(row.version)},
                         {"kind", row.kind},
                         {"torch", torchJson(row.torch)},
                         {"problem", orNull(textOf(row.problem))},

                         {"stale_ops", row.hasStaleOps()},
                         {"extensions", arrayOf(filtered(row.installed,
                                                         std::not_fn(&InstalledPackage::hasRecord)),
                                                qOverload<const InstalledPackage&>(toJson))},
                         {"unfinished_install", row.hasOpenInstall}};
        for (const QString& name : inventory.recordedPackages) {
            const auto* own = firstWhere(
                row.installed, [&](const InstalledPackage& each) { return each.name == name; });
            json[name] = own ? own->version : QJsonValue();
        }
        return json;
    };
    const auto gpuJson = [](const Gpu& gpu) {
        return QJsonObject{{"name", gpu.name},
                           {"capability", gpu.capability},
                           {"memory", gpu.memory > 0 ? gpu.memory : QJsonValue()}};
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
    const Toolchain& toolchain = assessment.packages.value(0).toolchain;
    QJsonArray ops;
    QJsonArray packages;
    for (const PackageAssessment& each : assessment.packages) {
        const Package& package = each.situation.package;
        packages << packageJson(package, each.situation.supply(), each.situation.search,
                                hasError(each.findingsOfSelection()) ? "blocked" : "planned");
        for (const OpVerdict& op : each.ops)
            ops << QJsonObject{{"name", op.name},
                               {"package", package.name},
                               {"selected", op.selected},
                               {"verdict", nameOf(op.verdict)},
                               {"installed", op.installed},
                               {"needed_by", arrayOf(textsOf(op.neededBy))},
                               {"findings", toJson(op.findings)}};
    }
    QJsonObject json = subjectJson(assessment.common(), toolchain);
    json["torch"] = torchJson(assessment.common().environment.torch);
    json["cuda_toolkit"] = toolchain.toolkit ? toolkitJson(*toolchain.toolkit) : QJsonValue();
    json["compiler"] = toolchain.compiler ? compilerJson(*toolchain.compiler) : QJsonValue();
    json["findings"] = toJson(assessment.findings() + assessment.omissions());
    json["packages"] = packages;
    json["ops"] = ops;
    return json;
}

QJsonObject toJson(const Review& review)
{
    return {{"changes", arrayOf(review.changes)}, {"corrections", arrayOf(review.corrections)}};
}

QJsonObject toJson(const Plan& plan)
{
    const Toolchain& toolchain = plan.packages.value(0).toolchain;
    QJsonObject json = subjectJson(plan.common(), toolchain);
    json["ops"] = arrayOf(plan.ops());
    json["cpu_level"] = toolchain.cpuLevel.isEmpty() ? nativeName : toolchain.cpuLevel;
    json["pin"] = plan.pinsWheels();
    json["reasons"] = arrayOf(textsOf(toolchain.reasons));
    return json;
}

QJsonArray packagesJson(const Plan& plan)
{
    return arrayOf(plan.packages, [](const PackagePlan& each) {
        return packageJson(each.package, each.supply(), each.search, "planned");
    });
}

void addNeeds(const Groundwork& groundwork, QJsonObject& json)
{
    const Declaration& declaration = groundwork.declaration;
    json["project"] = QJsonObject{{"folder", declaration.folder},
                                  {"kind", nameOf(declaration.kind)},
                                  {"files", arrayOf(declaration.files)},
                                  {"undeclared", arrayOf(groundwork.undeclared)},
                                  {"python", orNull(groundwork.situation.environment.python)}};
    json["needs"] = arrayOf(groundwork.dependencies, [](const Dependency& each) {
        return QJsonObject{{"name", each.name},
                           {"version", orNull(each.version)},
                           {"source", orNull(withoutCredentials(each.source))},
                           {"compiled", each.isCompiled()},
                           {"state", nameOf(each.standing)},
                           {"installed", orNull(each.installed)},
                           {"reason", orNull(textOf(each.reason))}};
    });
}

QJsonArray toJson(const QList<RunTimeCompiler>& compilers)
{
    return arrayOf(compilers, [](const RunTimeCompiler& each) {
        return QJsonObject{{"name", each.name},
                           {"works", each.problem.isEmpty()},
                           {"detail", orNull(textOf(each.problem))}};
    });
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
                     {"ops", arrayOf(result.ops(), qOverload<const OpResult&>(toJson))},
                     {"corrections", arrayOf(textsOf(result.cures()))},
                     {"log", orNull(result.logFile)},
                     {"rolled_back", result.rolledBack}};
    QJsonArray packages;
    for (const PackageResult& each : result.packages) {
        QJsonObject row =
            packageJson(each.package, each.supply, each.search, stateOf(each, result));
        for (const auto& [key, path] : {std::pair("wheel", each.wheel),
                                        {"pinned_wheel", each.pinnedWheel},
                                        {"patch", each.patch}}) {
            row[key] = orNull(path);
            if (!path.isEmpty() && !json.contains(key))
                json[key] = path;
        }
        packages << row;
    }
    json["packages"] = packages;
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
