#include "processor.h"

#include "core/base/text.h"
#include "core/wheels/stamp.h"

namespace opwright {
namespace {

/// gcc and clang have a macro for each, which differs from these only in case and underscores.
QStringList knownInstructions()
{
    return QString("sse4_1 sse4_2 avx avx2 avx_vnni bmi1 bmi2 f16c fma gfni avx512f avx512bw "
                   "avx512cd avx512dq avx512vl avx512ifma avx512vbmi avx512_vbmi2 avx512_vnni "
                   "avx512_bf16 avx512_fp16 avx512_bitalg avx512_vpopcntdq amx_tile")
        .split(' ');
}

QStringList instructionsUnder(const QStringList& flags, const WheelBuild& build)
{
    if (!flags.filter("=native").isEmpty())
        return optionalInstructionsOf(build.plan.machine);
    const Compiler& compiler = build.plan.toolchain.compiler.value();
    if (compiler.isMsvc()) {
        const QString level = captured(flags.join(' '), R"(arch:(AVX\d*))").toLower();
        return level.isEmpty() ? QStringList() : QStringList{level == "avx512" ? "avx512f" : level};
    }
    const QStringList ask{compiler.path, "-dM", "-E", "-x", "c++", QProcess::nullDevice()};
    const QString macros = build.outputOf(ask + flags).toLower().remove('_');
    return filtered(knownInstructions(), [&](QString name) {
        return macros.contains("#define " + name.remove('_').replace("bmi1", "bmi") + " 1");
    });
}

} // namespace

QString nativeFlagFor(const Toolchain& toolchain)
{
    const QString& level = toolchain.cpuLevel;
    if (level.isEmpty())
        return "-march=native";
    // Compilers from before the levels had names know the first processors that had each.
    const Compiler& compiler = toolchain.compiler.value();
    if (compiler.version.majorVersion() >= (compiler.family == "gcc" ? 11 : 12))
        return "-march=" + level;
    return level == "x86-64-v4" ? "-march=skylake-avx512" : "-march=haswell";
}

QStringList processorFlagsIn(const QStringList& flags)
{
    return allCaptured(
        flags.join(' '),
        R"((?:^|[\s=,'"])(-m(?:arch=|cpu=|(?:no-)?(?:s?sse|avx|amx|bmi|f16c|fma|gfni))[\w.+-]*|[-/]arch:\w+))");
}

QStringList instructionsAllowedBy(const QList<QStringList>& flagSets, const WheelBuild& build)
{
    QSet<QStringList> sets;
    for (const QStringList& flags : flagSets)
        sets << processorFlagsIn(flags);
    sets.remove({});
    QStringList names = distinct(concatenated(
        sets, [&](const QStringList& flags) { return instructionsUnder(flags, build); }));
    names.sort();
    return names;
}

} // namespace opwright
