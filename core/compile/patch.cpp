#include "patch.h"

#include "core/base/json_values.h"
#include "core/python/python_task.h"
#include "core/toolchain/commands.h"
#include "source_edits.h"

namespace opwright {
namespace {

constexpr QLatin1StringView headersInPatch("compat");

/// In English, as it goes to other people. A patch cannot know where a build keeps its flags.
QString textFor(const Correction& cure)
{
    QStringList lines{"- " + std::get<DataText>(cure.reason.what).source};
    if (cure.folders.contains("headers"))
        lines << QString("  The build must add %1/ to its include folders.").arg(headersInPatch);
    if (cure.folders.contains("cccl"))
        lines << "  The build must add the toolkit's include/cccl to its include folders.";
    if (!cure.compileFlags.isEmpty())
        lines << "  The compilers need: " + cure.compileFlags.join(' ');
    if (!cure.cudaFlags.isEmpty())
        lines << "  nvcc needs: " + cure.cudaFlags.join(' ');
    return lines.join('\n') + '\n';
}

} // namespace

QByteArray patchOf(const WheelBuild& build)
{
    if (build.cures.isEmpty())
        return {};
    const PackagePlan& plan = build.plan;
    QString text = "Build with torch " + plan.environment.torch.value_or(TorchBuild()).version;
    if (const auto& toolkit = plan.toolchain.toolkit)
        text += " and CUDA " + toolkit->version.toString();
    const bool hasHeaders = concatenated(build.cures, &Correction::folders).contains("headers");
    const QJsonObject request{
        {"text", text + "\n\n" + mapped(build.cures, textFor).join("") + '\n'},
        {"copy", build.path("src")},
        {"before", folderOfUnedited(build.path("src"))},
        {"headers", hasHeaders ? generalHeadersFolder(build.context) : QString()},
        {"folder", headersInPatch},
        {"flags", arrayOf(concatenated(build.cures, &Correction::compileFlags) +
                          concatenated(build.cures, &Correction::cudaFlags))},
        {"patch", build.path("patch")}};
    runTask({plan.environment.python, {}, build.variables, build.folder}, "patch", request,
            build.context, build.context.recordSink());
    return readFile(build.path("patch"));
}

QString savePatch(const QByteArray& patch, const WheelBuild& build)
{
    if (patch.isEmpty())
        return {};
    QString file = build.context.logFile().chopped(4) + '-' + build.package.fileStem() + ".patch";
    writeFile(file, patch);
    return file;
}

} // namespace opwright
