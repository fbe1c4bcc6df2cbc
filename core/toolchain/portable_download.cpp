#include "core/base/files.h"
#include "core/runtime/python_task.h"
#include "core/runtime/storage.h"
#include "core/runtime/tables.h"
#include "portable.h"

#include <QScopeGuard>

namespace opwright {
namespace {

/// The general causes' fixes are about the package's source.
Finding whyNotObtained(TaskResult result, const Facts& facts)
{
    if (result.cause() == Cause::IndexUnreachable || result.cause() == Cause::DownloadDamaged)
        result.answer["error"] = result.answer["error"].toString() + "/compiler";
    return result.finding(Cause::PortableBroken, facts);
}

} // namespace

void obtainPortableCompiler(const Plan& plan, JobContext& context)
{
    context.startStage(say(Say::DownloadingCompiler));
    const Compiler compiler = plan.toolchain.compiler.value_or(Compiler());
    const QString folder = portableFolderOf(compiler);
    makeFolder(context.toolsFolder());
    const platform::FolderLock lock(context.toolsFolder());
    if (!lock.isHeld())
        throw Failure(Cause::EnvironmentBusy, fact::path(context.toolsFolder()));
    // Another job may have fetched it since the review, and be using it.
    if (isProgram(compiler.path) && ownTools(context, "portable-*").contains(folder))
        return;

    // It stays after a failure, with what has arrived.
    const QString downloads = folder + "-download";
    if (!isOwnTool(downloads))
        beginOwnTool(downloads);
    makeFolder(downloads);
    beginOwnTool(folder);
    auto undo = qScopeGuard([&] { removeOwnTool(folder); });

    const QJsonObject request{
        {"project", portableTable("project")},
        {"release", portableTable("release")},
        {"system", portableTable("system")},
        {"downloads", downloads},
        {"folder", folder},
        {"program", compiler.path},
        {"shipped_runtime", context.programFolder + '/' + QFileInfo(folder).fileName()}};
    const Command python{plan.helperPython(), {}, context.cleanVariables(), downloads};
    const TaskResult result =
        PythonTask(python, "portable", request, context, context.logSink()).finish();
    if (!result.succeeded())
        throw Failure(
            whyNotObtained(result, fact::python(python.program) +
                                       fact::name(portableTable("system")["file"].toString())));
    markOwnToolComplete(folder);
    undo.dismiss();
    removeOwnTool(downloads);
}

} // namespace opwright
