#include "compile.h"
#include "core/base/files.h"
#include "core/base/json_values.h"

#include "processor.h"

#include <QFileInfo>
#include <QJsonObject>

namespace opwright {

void adoptModules(const QStringList& modules, bool haveKernels, Workshop& workshop)
{
    Plan& plan = workshop.plan;
    if (modules.isEmpty())
        throw Failure(Cause::NoModuleBuilt);
    if (plan.toolchain.accelerator == "cuda" && !haveKernels)
        throw Failure(Cause::NoModuleBuiltKernels);
    // Another release, or a fork, may well have other modules than its recipe lists.
    const Package& package = plan.package;
    const bool isKnown = package.source.isFromIndex &&
                         package.proven.contains(plan.toolchain.release) &&
                         plan.choices.settings.isEmpty();
    QStringList all = modules;
    for (const QString& op : isKnown ? plan.ops : QStringList())
        all << package.find(op)->module;
    all.removeAll(QString());
    all.removeDuplicates();
    all.sort();
    plan.package.setModules(all, plan.toolchain.accelerator);
    plan.ops = all;
    workshop.hasAdoptedModules = true;
}

QString stampWheel(const QString& wheel, Workshop& workshop)
{
    Plan& plan = workshop.plan;
    // Without a recording, only the wheel tells what was built.
    if (!workshop.hasAdoptedModules) {
        // Its other libraries need not be modules, unless none is linked with torch.
        const QStringList modules = inspectWheel(wheel, plan.package).built.ops;
        adoptModules(modules.isEmpty() ? modulesInWheel(wheel) : modules,
                     !architecturesInWheel(wheel).isEmpty(), workshop);
    }
    plan.package.name = workshop.context.package.name = packageOfWheel(wheel);
    plan.package.source.version = QFileInfo(wheel).fileName().section('-', 1, 1).section('+', 0, 0);

    workshop.manifest = manifestOf(plan);
    workshop.manifest["architectures"] = arrayOf(architecturesInWheel(wheel));
    workshop.manifest["cpu_features"] =
        arrayOf(instructionsAllowedBy(workshop.compileFlags, workshop));
    makeFolder(workshop.path("stamped"));
    const QJsonObject request{{"local_version", localVersionOf(plan, "00000000")},
                              {"manifest", workshop.manifest},
                              {"proof", plan.package.source.proof}};
    return repack(wheel, request, workshop.path("stamped"), plan, workshop.context)
        .value("wheel")
        .toString();
}

} // namespace opwright
