#include "absent_headers.h"

#include "flags.h"

namespace opwright {

QList<Unit> withAbsentHeaders(const QList<Unit>& units, const BuildIdentity& identity,
                              const WheelBuild& build)
{
    // Code for other systems names these, always in a branch of its own.
    static const QRegularExpression foreign(
        R"(^(windows|intrin|io|direct|arm_\w+|TargetConditionals)\.h$|hip|rocm|(^|/)(mps|Metal|mach)/)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList known = identity.includeDirs;
    if (const auto& toolkit = build.plan.toolchain.toolkit)
        known += toolkit->includeDirs +
                 mapped(toolkit->includeDirs, [](const QString& each) { return each + "/cccl"; });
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

} // namespace opwright
