#include "answer_words.h"
#include "core/formats/tables.h"
#include "core/rules/toolchain_rules.h"
#include "machine_words.h"

namespace opwright {
namespace {

/// Without the maker, the brand, the form and the memory.
QString modelOf(const Gpu& gpu)
{
    static const QRegularExpression padding(
        R"(^(NVIDIA |GeForce |Tesla )+|[ -](SXM\d?|PCIE|\d+GB|Generation|Laptop GPU|with Max-Q|Blackwell)\b.*)",
        QRegularExpression::CaseInsensitiveOption);
    const QString model = QString(gpu.name).remove(padding);
    return model.isEmpty() ? gpu.name : model;
}

QString memoryText(const QList<Gpu>& gpus)
{
    const QList<qint64> sizes =
        mapped(gpus, [](const Gpu& gpu) { return (gpu.memory + (1 << 29)) >> 30; });
    if (sizes.contains(0))
        return Text::tr("Architecture %1").arg(distinct(mapped(gpus, &Gpu::capability)).join(", "));
    if (distinct(sizes).size() > 1)
        return Text::tr("%1 to %2 GB").arg(std::ranges::min(sizes)).arg(std::ranges::max(sizes));
    return (sizes.size() > 1 ? Text::tr("%1 GB each") : Text::tr("%1 GB")).arg(sizes.first());
}

Version cudaOf(const std::optional<TorchBuild>& torch)
{
    return torch ? versionOf(torch->cuda) : Version();
}

StatusRow gpuTile(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    StatusRow row = gpuRowOf(machine);
    const auto runs = [&](const Gpu& gpu) {
        return !torch || (!torch->cuda.isEmpty() && torchRunsOn(*torch, gpu));
    };
    if (!machine.gpus.isEmpty() && std::ranges::none_of(machine.gpus, runs)) {
        row.mark = Mark::Warning;
        row.detail = Text::tr("This torch cannot use it");
    }
    return row;
}

StatusRow driverTile(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    const GpuDriver& driver = machine.driver;
    if (driver.version.isNull() && !driver.queryError.isEmpty())
        return rowAbout(Subject::Driver, Mark::Warning, Text::tr("Unknown"),
                        Text::tr("nvidia-smi fails"));
    if (driver.version.isNull())
        return machine.gpus.isEmpty() && !driver.isInDoubt
                   ? rowAbout(Subject::Driver, Mark::Off, Text::tr("None found"),
                              Text::tr("Only a GPU needs one"))
                   : rowAbout(Subject::Driver, Mark::Off, Text::tr("Unknown"));
    const QString version = driver.version.toString();
    const Version wanted = cudaOf(torch);
    if (isOlder(driver.version, oldestDriver(wanted)) && !driver.torchStartsCuda)
        return rowAbout(Subject::Driver, Mark::Warning, version,
                        Text::tr("Too old for CUDA %1").arg(wanted.majorVersion()));
    const int newest = newestCudaOf(driver.version);
    return newest == 0 ? rowAbout(Subject::Driver, Mark::Warning, version,
                                  Text::tr("Too old for CUDA %1").arg(11))
                       : rowAbout(Subject::Driver, Mark::Good, version,
                                  Text::tr("Up to CUDA %1").arg(newest));
}

StatusRow toolkitTile(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    const Version wanted = cudaOf(torch);
    const bool hasGpu = !machine.gpus.isEmpty();
    const bool isWanted = hasGpu && (!torch || !wanted.isNull());
    const QString need = Text::tr("torch needs %1").arg(wanted.majorVersion());
    if (machine.toolkits.isEmpty())
        return rowAbout(Subject::Toolkit, isWanted ? Mark::Warning : Mark::Off,
                        Text::tr("None found"),
                        !isWanted         ? Text::tr("Only GPU ops need one")
                        : wanted.isNull() ? Text::tr("Opwright can fetch one")
                                          : need);
    const auto distance = [&](const CudaToolkit& each) {
        return std::pair(each.version.majorVersion() != wanted.majorVersion(),
                         each.version != wanted);
    };
    const CudaToolkit best = std::ranges::min(machine.toolkits, {}, distance);
    StatusRow row = rowAbout(Subject::Toolkit, Mark::Good, best.version.toString(), {}, best.root);
    if (!wanted.isNull() && distance(best).first) {
        row.mark = hasGpu ? Mark::Warning : Mark::Off;
        row.detail = need;
    } else if (!wanted.isNull()) {
        row.detail = Text::tr("Suits this torch");
    } else if (machine.toolkits.size() > 1) {
        row.detail = Text::tr("And %1 more").arg(machine.toolkits.size() - 1);
    }
    return row;
}

StatusRow compilerTile(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    const QList<Compiler> all = machine.installedCompilers();
    if (all.isEmpty())
        return rowAbout(Subject::Compiler, Mark::Warning, Text::tr("None found"),
                        machine.isWindows && !machine.portable
                            ? Text::tr("It needs Visual Studio")
                            : Text::tr("Opwright can fetch one"));
    const auto drawbacks = [&](const Compiler& each) {
        const bool isTooOld = torch && each.version.majorVersion() <
                                           oldestCompiler(versionOf(torch->version), each.family);
        return std::pair(isTooOld, !each.isLikeTorchs());
    };
    const Compiler best = std::ranges::min(all, {}, drawbacks);
    StatusRow row = rowAbout(Subject::Compiler, Mark::Good, best.name(), {}, best.path);
    if (drawbacks(best).first) {
        row.mark = Mark::Warning;
        row.detail = Text::tr("Too old for this torch");
    } else if (all.size() > 1) {
        row.detail = Text::tr("And %1 more").arg(all.size() - 1);
    }
    return row;
}

} // namespace

QString titleOf(Subject subject)
{
    return std::array{Text::tr("Python"),    Text::tr("torch"),        Text::tr("GPU"),
                      Text::tr("Driver"),    Text::tr("CUDA toolkit"), Text::tr("Compiler"),
                      Text::tr("Libraries"), Text::tr("Disk"),         Text::tr("Project"),
                      Text::tr("Package")}[static_cast<size_t>(subject)];
}

StatusRow rowAbout(Subject subject, Mark mark, const QString& value, const QString& detail,
                   const QString& path)
{
    return {subject, mark, titleOf(subject), value, detail, path};
}

int newestCudaOf(const DriverVersion& driver)
{
    int newest = 0;
    for (int major = 11; !oldestDriver(Version(major)).isNull(); ++major) {
        if (!isOlder(driver, oldestDriver(Version(major))))
            newest = major;
    }
    return newest;
}

QString gpusText(const QList<Gpu>& gpus)
{
    return counted(mapped(gpus, modelOf)).join(" + ");
}

StatusRow gpuRowOf(const Machine& machine)
{
    const GpuDriver& driver = machine.driver;
    if (!machine.gpus.isEmpty())
        return rowAbout(Subject::Gpu, Mark::Good, gpusText(machine.gpus), memoryText(machine.gpus));
    if (!driver.hiddenBy.isEmpty())
        return rowAbout(Subject::Gpu, Mark::Off, Text::tr("Hidden"),
                        Text::tr("By CUDA_VISIBLE_DEVICES"));
    if (driver.isInDoubt)
        return rowAbout(Subject::Gpu, Mark::Off, Text::tr("Unknown"),
                        Text::tr("Only torch can tell"));
    return rowAbout(Subject::Gpu, Mark::Off, Text::tr("None found"),
                    machine.gpusElsewhere.isEmpty() ? Text::tr("Ops can run on the CPU")
                                                    : Text::tr("It may build for others"));
}

QList<StatusRow> machineRows(const Machine& machine, const std::optional<TorchBuild>& torch)
{
    return {gpuTile(machine, torch), driverTile(machine, torch), toolkitTile(machine, torch),
            compilerTile(machine, torch)};
}

} // namespace opwright
