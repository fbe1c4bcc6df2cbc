#include "gpus.h"

#include "core/base/text.h"
#include "core/formats/tables.h"
#include "core/python/python_task.h"

#include <QDir>
#include <QJsonArray>

namespace opwright {
namespace {

constexpr QLatin1StringView visibleDevices("CUDA_VISIBLE_DEVICES");

/// As CUDA reads the variable: up to the first entry that names no GPU.
void keepVisible(const QString& setting, Machine& machine)
{
    const QList<Gpu> all = std::exchange(machine.gpus, {});
    const QStringList entries = setting.split(',');
    const QString first = entries.first().trimmed();
    if (first.startsWith("GPU-") || first.startsWith("MIG-")) {
        machine.gpus = all;
    } else {
        for (const QString& entry : entries) {
            bool isNumber = false;
            const int index = entry.toInt(&isNumber);
            if (!isNumber || index < 0 || index >= all.size())
                break;
            machine.gpus << all[index];
        }
    }
    // CUDA counts the fastest first, and nvidia-smi by their slots.
    const bool areMixed = std::ranges::any_of(
        all, [&](const Gpu& gpu) { return gpu.capability != all.first().capability; });
    if (first.isEmpty() || first.startsWith('-')) {
        machine.driver.isInDoubt = false;
        machine.driver.queryError = {};
    } else if (areMixed || (machine.gpus.isEmpty() && !all.isEmpty())) {
        machine.driver.isInDoubt = true;
    }
    if (machine.gpus.isEmpty() && !all.isEmpty())
        machine.driver.hiddenBy = visibleDevices + '=' + setting;
}

} // namespace

void readGpuListing(const QString& listing, Machine& machine)
{
    // A Jetson gives [N/A] as its driver, and a GPU with shared or divided memory gives no size.
    static const QRegularExpression row(
        R"(^(.+?), *(\d+\.\d+), *([\d.]+|\[?N/A\]?)(?:, *(?:(\d+) MiB|.*))?\s*$)",
        QRegularExpression::MultilineOption);
    for (const auto& match : row.globalMatch(listing)) {
        machine.gpus << Gpu{match.captured(1), match.captured(2),
                            match.captured(4).toLongLong() << 20};
        machine.driver.version = DriverVersion(match.captured(3));
    }
}

void addGpus(const QString& smi, Machine& machine, const Context& context)
{
    const auto ask = [&](const QString& fields) {
        return runProgram(
            {smi, {"--query-gpu=" + fields, "--format=csv,noheader"}, context.variables, {}, 30},
            context.cancel);
    };
    if (smi.isEmpty()) {
        // Some containers, and Jetsons before JetPack 6, have the device without the tool.
        machine.driver.isInDoubt = std::ranges::any_of(
            QStringList{"/dev/nvidiactl", "/dev/nvhost-gpu", "/dev/dxg"}, pathExists);
    } else {
        const ProcessResult answer = ask("name,compute_cap,driver_version,memory.total");
        readGpuListing(answer.output, machine);
        const bool hasNone = answer.output.contains("No devices were found") ||
                             (answer.succeeded() && answer.output.trimmed().isEmpty());
        machine.driver.isInDoubt = !hasNone && (!answer.succeeded() || machine.gpus.isEmpty());
        if (machine.driver.isInDoubt && machine.gpus.isEmpty()) {
            const QString said = answer.output.trimmed().section('\n', 0, 0).trimmed().left(300);
            machine.driver.queryError = said.isEmpty() ? endingOf(answer) : said;
            // Drivers before 510 do not know compute_cap.
            if (answer.output.contains("compute_cap"))
                machine.driver.version =
                    DriverVersion(ask("driver_version").output.simplified().section(' ', 0, 0));
        }
    }
    if (context.variables.contains(visibleDevices))
        keepVisible(context.variable(visibleDevices), machine);
}

void askTorchForGpus(const Environment& environment, Machine& machine, const Context& context)
{
    // With NVIDIA's forward-compatibility libraries, a driver runs a newer CUDA than its number
    // says.
    const bool seemsTooOld = !machine.driver.version.isNull() &&
                             isOlder(machine.driver.version, oldestDriver(environment.torchCuda()));
    if (environment.torchCuda().isNull() || !(machine.driver.isInDoubt || seemsTooOld))
        return;
    const Command python = context.commandFor(environment.python, 300);
    const QJsonArray gpus = runTask(python, "devices", {}, context).answer["gpus"].toArray();
    if (gpus.isEmpty())
        return;
    machine.gpus = mapped(gpus, [&](const QJsonValue& gpu) {
        const QString name = gpu["name"].toString();
        const Gpu* listed =
            firstWhere(machine.gpus, [&](const Gpu& each) { return each.name == name; });
        return Gpu{name, gpu["capability"].toString(), listed ? listed->memory : 0};
    });
    machine.driver.torchStartsCuda = true;
    machine.driver.queryError = {};
}

Phrase signOfGpusElsewhere(const Context& context)
{
    // NVIDIA's images set these, and so do all that are made from them.
    for (const char* name :
         {"NVIDIA_REQUIRE_CUDA", "NVIDIA_PRODUCT_NAME", "NVIDIA_VISIBLE_DEVICES"}) {
        if (!QStringList{"", "void", "none"}.contains(context.variable(name)))
            return say(Say::ImageIsForGpus, name);
    }
    const QString sinfo = context.findProgram("sinfo");
    if (sinfo.isEmpty())
        return {};
    const ProcessResult resources = runProgram(
        {sinfo, {"--noheader", "--format=%G"}, context.variables, {}, 10}, context.cancel);
    QStringList gpus =
        distinct(allCaptured(resources.succeeded() ? resources.output : QString(),
                             R"(\b(gpu(?::[a-zA-Z][\w.-]*|:\d+[a-zA-Z][\w.-]*)?)\b)"));
    return gpus.isEmpty() ? Phrase() : say(Say::SlurmHasGpus, gpus.mid(0, 8));
}

} // namespace opwright
