#include "run_time_needs.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "deliver.h"
#include "inspect.h"
#include "stamp.h"

#include <QFileInfo>

namespace opwright {
namespace {

bool systemLoads(const QString& library, const PackagePlan& plan, const Context& context)
{
    const Command load{plan.environment.python,
                       {"-ISc", "import ctypes, sys; ctypes.CDLL(sys.argv[1])", library},
                       context.cleanVariables(),
                       {},
                       60};
    return runProgram(load, context.cancel).succeeded();
}

/// The release that the module was linked with, where that came from a wheel.
QString versionsOf(const QString& package, const QString& library, const CudaToolkit& toolkit)
{
    const int major = captured(library, R"(\.so\.(\d+))").toInt();
    const QString linked =
        captured(distributionsIn(parentOf(parentOf(toolkit.root))).value(package),
                 R"(-(\d+\.\d+\.\d+)[^/]*$)");
    return linked.isEmpty() ? QString("==%1.*").arg(major) : "==" + linked + ".*";
}

} // namespace

QStringList flagsForCudaLibraries(const QString& module, const PackagePlan& plan)
{
    if (plan.cudaLibrariesLacking().isEmpty())
        return {};
    // The modules of an editable install lie outside the environment.
    if (plan.supply() == Supply::Editable)
        return {"-Wl,-rpath," + plan.environment.cudaWheels.folder + "/lib"};
    constexpr int mostDepth = 4;
    QStringList flags;
    for (int depth = 0; depth <= std::max<qsizetype>(mostDepth, module.count('.')); ++depth) {
        if (module.isEmpty() || depth == module.count('.'))
            flags << "-Wl,-rpath,$ORIGIN/" + QString("../").repeated(depth) + "nvidia/" +
                         plan.environment.cudaWheels.folder.section('/', -1) + "/lib";
    }
    return flags;
}

QList<Requirement> cudaLibrariesNeededBy(const QString& wheel, const PackagePlan& plan,
                                         const Context& context)
{
    const QStringList lacking = plan.cudaLibrariesLacking();
    if (lacking.isEmpty())
        return {};
    const QStringList libraries = concatenated(inspectModulesIn(wheel), &ModuleFacts::libraries);
    QList<Requirement> needs;
    for (const QString& part : lacking) {
        const QString library = libraries.filter("lib" + part + ".so.").value(0);
        const QString package = "nvidia-" + part;

        if (!library.isEmpty() && !systemLoads(library, plan, context))
            needs << Requirement(package +
                                 versionsOf(package, library, plan.toolchain.toolkit.value()));
    }
    return needs;
}

QString withRunTimeNeeds(const QString& wheel, const QList<Requirement>& needs,
                         const QString& folder, const PackagePlan& plan, JobContext& context)
{
    if (needs.isEmpty() && !plan.pinsWheel)
        return wheel;
    QStringList added = mapped(needs, &Requirement::line);
    const WheelContents contents = inspectWheel(wheel, plan.package);
    const QString torch = "torch==" + majorMinor(plan.environment.torchVersion()).toString() + ".*";
    // A project that does not have torch cannot move away from it, and must not be given one.
    if (plan.pinsWheel && plan.project && plan.project->required.contains("torch") &&
        !contents.isForAnyTorch && contents.requirements.filter(torch).isEmpty())
        added << torch;
    // pip goes by the version alone, and would take an index's wheel that has the same.
    const bool needsOwnVersion = plan.pinsWheel && plan.project &&
                                 plan.project->tool == ProjectTool::Pip &&
                                 !contents.built.version.contains('+');
    if (added.isEmpty() && !needsOwnVersion)
        return wheel;

    makeFolder(folder);
    const QJsonObject request{{"requirements", arrayOf(added)},
                              {"local_version", localVersionOf(plan, sha256OfFile(wheel))}};
    return repack(wheel, request, folder, plan, context).value("wheel").toString();
}

} // namespace opwright
