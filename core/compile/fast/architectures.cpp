#include "architectures.h"

#include "core/base/text.h"
#include "flags.h"

namespace opwright {
namespace {

bool namesArchitecture(const Flag& flag)
{
    static const QStringList names{"-gencode",           "--generate-code", "-arch",
                                   "--gpu-architecture", "-code",           "--gpu-code"};
    return names.contains(flag.name);
}

/// As in "9.0a", the oldest first.
QStringList architecturesNamedIn(const QStringList& flags)
{
    const QString named = wordsOf(filtered(parseFlags(flags), namesArchitecture)).join(' ');
    QStringList names = allCaptured(named, R"((?:sm|compute)_(\d\d+[af]?))");
    names.replaceInStrings(QRegularExpression(R"((\d[af]?)$)"), R"(.\1)");
    std::ranges::stable_sort(names, {}, versionOf);
    return names;
}

bool isSpecific(const QString& architecture)
{
    return architecture.contains('a') || architecture.contains('f');
}

/// What to compile for a chosen architecture; empty if the module is not for it.
QString variantFor(const QString& chosen, const QStringList& own, bool isRequired)
{
    const Gpu gpu{{}, versionOf(chosen).toString()};
    const QStringList specific = filtered(
        own, [&](const QString& name) { return isSpecific(name) && codeRunsOn({name}, gpu); });
    if (!specific.isEmpty())
        return isSpecific(chosen) ? chosen : specific.last();
    // Code that was only ever compiled for some GPUs' own features has no use elsewhere.
    if (!own.isEmpty() && std::ranges::all_of(own, isSpecific))
        return {};
    return isRequired || own.isEmpty() || versionOf(own.first()) <= versionOf(chosen) ? chosen
                                                                                      : QString();
}

} // namespace

QStringList withArchitectures(const QStringList& flags, const QStringList& chosen,
                              const QStringList& required)
{
    const QStringList own = architecturesNamedIn(flags);
    QStringList targets;
    for (const QString& architecture : chosen) {
        const QString variant =
            variantFor(architecture.section('+', 0, 0), own, required.contains(architecture));
        if (!variant.isEmpty())
            targets += gencodeFlags(architecture.endsWith("+PTX") ? variant + "+PTX" : variant);
    }
    targets.removeDuplicates();
    return targets.isEmpty()
               ? flags
               : wordsOf(filtered(parseFlags(flags), std::not_fn(namesArchitecture))) + targets;
}

QStringList fitArchitectures(QList<ModuleCommands>& modules, const QStringList& chosen)
{
    const auto builtWith = [&](const QStringList& required) {
        return concatenated(
            filtered(modules, &ModuleCommands::hasKernels), [&](const ModuleCommands& module) {
                return architecturesNamedIn(withArchitectures(module.cudaFlags, chosen, required));
            });
    };
    const QStringList required = notCoveredBy(builtWith({}), chosen);
    QStringList built = distinct(builtWith(required));
    for (ModuleCommands& module : modules)
        module.cudaFlags = withArchitectures(module.cudaFlags, chosen, required);
    return built;
}

} // namespace opwright
