#include "core/formats/tables.h"
#include "core/job/download_meter.h"
#include "core/python/installer_settings.h"
#include "core/python/python_task.h"
#include "core/store/own_tools.h"
#include "portable.h"

namespace opwright {
namespace {

/// The general causes' fixes are about the package's source.
Finding whyNotObtained(const TaskResult& result, const Facts& facts)
{
    Finding finding = result.finding(Cause::PortableBroken, facts);
    if (finding.cause == Cause::IndexUnreachable)
        finding.cause = Cause::IndexUnreachableCompiler;
    else if (finding.cause == Cause::DownloadDamaged)
        finding.cause = Cause::DownloadDamagedCompiler;
    return finding;
}

void download(const PackagePlan& plan, const Compiler& compiler, JobContext& context)
{
    const QString folder = portableFolderOf(compiler);
    // This folder stays after a failure, with what has arrived.
    const QString downloads = folder + "-download";
    if (!isOwnTool(downloads))
        beginOwnTool(downloads);
    makeFolder(downloads);

    const QJsonObject request{
        {"project", portableTable("project")},
        {"release", portableTable("release")},
        {"system", portableTable("system")},
        {"downloads", downloads},
        {"folder", folder},
        {"program", compiler.path},
        {"shipped_runtime", context.programFolder + '/' + fileNameOf(folder)}};
    const Command python{plan.helperPython(),
                         {},
                         InstallerSettings(plan.environment, context).variables(),
                         downloads};
    const TaskResult result = [&] {
        DownloadMeter meter(context);
        meter.watch({downloads});
        meter.expect(compiler.downloadBytes);
        return runTask(python, "portable", request, context, context.logSink());
    }();
    if (!result.succeeded())
        throw Failure(
            whyNotObtained(result, fact::python(python.program) +
                                       fact::name(portableTable("system")["file"].toString())));
    removeOwnTool(downloads);
}

} // namespace

void obtainPortableCompiler(const PackagePlan& plan, JobContext& context)
{
    context.startStage(say(Say::DownloadingCompiler));
    const Compiler& compiler = plan.toolchain.compiler.value();
    // Another job may have fetched it since the review, and be using it.
    fillOwnTool(
        portableFolderOf(compiler), context.cancel, [&] { download(plan, compiler, context); },
        [&] { return isProgram(compiler.path); });
}

} // namespace opwright
