#include "absent_headers.h"

#include "core/base/parallel.h"
#include "flags.h"
#include "steps.h"

namespace opwright {
namespace {

/// The #include may be in a branch that does not count, so only the compiler can say that one
/// fails.
QList<Unit> withAbsentHeaders(const QList<Unit>& units, const BuildIdentity& identity,
                              const WheelBuild& build)
{
    // Code for other systems names these, always in a branch of its own.
    static const QRegularExpression foreign(
        R"(^(windows|intrin|io|direct|arm_\w+|TargetConditionals)\.h$|hip|rocm|(^|/)(mps|Metal|mach)/)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList known = identity.includeDirs;
    if (const auto& toolkit = build.plan.toolchain.toolkit)
        known += toolkit->includeDirs + toolkit->thrustDirs();
    QSet<QStringList> seen;
    return filtered(units, [&](const Unit& unit) {
        const Compile& compile = unit.first();
        if (compile.isKnown || identity.includeDirs.isEmpty() ||
            build.plan.toolchain.usesThinHeaders())
            return false;
        const QStringList folders = includeDirsAt(build.folder, compile.flags) + known;
        QStringList absent =
            filtered(compile.closure.outsideHeaders.values(), [&](const QString& name) {
                return !name.contains(foreign) &&
                       std::ranges::none_of(folders, [&](const QString& folder) {
                           return pathExists(folder + '/' + name);
                       });
            });
        absent.sort();
        const qsizetype before = seen.size();
        return !absent.isEmpty() && (seen << absent).size() > before;
    });
}

} // namespace

QList<HeaderFault> faultsOfAbsentHeaders(const QList<Unit>& units, const BuildIdentity& identity,
                                         const WheelBuild& build)
{
    const int jobs = build.plan.jobs;
    const auto faultsOf = [&](const Unit& unit) {
        const auto cores = build.context.takeCores(1.0 / jobs);
        const ProcessResult result = triedHeadersOf(unit, build);
        const bool hasFailed = result.end == ProcessResult::End::Exited && result.code != 0;
        return hasFailed ? QList<HeaderFault>{{unit, result.output}} : QList<HeaderFault>();
    };
    return concatenated(mapInParallel(withAbsentHeaders(units, identity, build), jobs, faultsOf),
                        std::identity());
}

} // namespace opwright
