#include "contents.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/protocol/json.h"
#include "core/python/python_task.h"
#include "core/wording/status_rows.h"
#include "report_facts.h"

#include <QStorageInfo>

namespace opwright {
namespace {

constexpr qint64 bytesOfEachLogEnd = 4 << 20;

/// Whole lines only, as with a log.
QString startOf(const QString& text)
{
    constexpr qsizetype most = 64 << 10;
    return text.size() <= most ? text : text.left(text.lastIndexOf('\n', most) + 1) + "[...]";
}

} // namespace

QString bothEndsOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    if (file.size() <= 2 * bytesOfEachLogEnd)
        return QString::fromUtf8(file.readAll());
    const QByteArray start = file.read(bytesOfEachLogEnd);
    file.seek(file.size() - bytesOfEachLogEnd);
    file.readLine();
    return QString::fromUtf8(start.left(start.lastIndexOf('\n') + 1) + "[...]\n" + file.readAll());
}

QJsonObject reportedMachine(const Machine& machine, const Host& host)
{
    QJsonObject json = toJson(Inventory{{}, machine});
    json.remove("interpreters");
    json["os"] = QSysInfo::prettyProductName();
    json["processor"] = machine.system.processor;
    json["cores"] = machine.resources.cores;
    json["processor_model"] = orNull(platform::processorModel());
    json["memory"] = platform::installedMemory();
    const QStorageInfo shared("/dev/shm");
    json["shared_memory"] = shared.isValid() ? shared.bytesTotal() : QJsonValue();
    json["interconnect"] = arrayOf(entriesOf("/sys/class/infiniband"), fileNameOf);
    json["launchers"] =
        arrayOf(filtered(QStringList{"srun", "mpirun", "pdsh"},
                         [&](const QString& name) { return !host.findProgram(name).isEmpty(); }));
    json["image"] =
        orNull((host.variable("NVIDIA_PRODUCT_NAME") + ' ' +
                host.variable("NVIDIA_PYTORCH_VERSION", host.variable("APPTAINER_NAME")))
                   .trimmed());
    return json;
}

QJsonArray reportedOverview(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    return arrayOf(machineRows(machine, torch), [](const StatusRow& row) {
        return QJsonObject{{"title", row.title},
                           {"state", namesOfMarks()[static_cast<int>(row.mark)]},
                           {"value", row.value},
                           {"detail", orNull(row.detail)}};
    });
}

QJsonObject reportedEnvironment(const Situation& situation, const Context& context)
{
    const Environment& environment = situation.environment;
    const Recipe& recipe = situation.package.recipe;
    const auto installed = situation.installed();
    const QList<InstalledPackage> compiled =
        filtered(environment.installed.values(),
                 [](const InstalledPackage& each) { return !each.modules.isEmpty(); });
    QJsonObject json{
        {"version", environment.version.toString()},
        {situation.package.releaseKey("installed"), installed ? installed->version : QJsonValue()},
        {"packages", objectOf(environment.packages)},
        {"extensions", arrayOf(compiled, qOverload<const InstalledPackage&>(toJson))},
        {"nccl", QJsonValue()},
        {"own_report", QJsonValue()}};
    if (!environment.torch || !isProgram(environment.python))
        return json;
    const ScratchFolder scratch(context);
    Command python = workingIn(
        scratch,
        {environment.python, {}, context.cleanVariables(recipe.build.variables.prefix), {}, 300});
    // As the user's own run would see it.
    if (const QString& name = recipe.build.variables.accelerator; context.variables.contains(name))
        python.environment.insert(name, context.variable(name));
    python.environment.prependPaths("PATH", {environment.scriptsDir});
    const bool hasOwnReport = installed && installed->hasRecord;
    const TaskResult result = runTask(
        python, "describe", about(situation.package, {{"is_installed", hasOwnReport}}), context);
    json["nccl"] = orNull(result.answer["nccl"].toString());
    if (hasOwnReport)
        json["own_report"] = withoutControlCodes(result.process.output).trimmed();
    return json;
}

QJsonObject reportedError(const QString& name, const QString& text, const Findings& findings)
{
    constexpr int shown = 40;
    const QStringList lines = withoutControlCodes(text).split('\n');
    const QString evidence = errorsAmong(findings).value(0).evidence.text;
    qsizetype end = lines.size();
    for (qsizetype index = lines.size() - 1; index >= 0 && !evidence.isEmpty(); --index) {
        if (lines[index].contains(evidence))
            end = index + 5;
    }
    return {{"log", name},
            {"findings", toJson(findings)},
            {"text",
             startOf(lines.mid(std::max<qsizetype>(0, end - shown), std::min<qsizetype>(end, shown))
                         .join('\n')
                         .trimmed())}};
}

QJsonValue reportedConfiguration(const QString& file)
{
    if (file.isEmpty())
        return {};
    return QJsonObject{{"path", file}, {"text", startOf(readText(file).trimmed())}};
}

} // namespace opwright
