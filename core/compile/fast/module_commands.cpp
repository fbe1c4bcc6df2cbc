#include "module_commands.h"

#include "core/base/json_values.h"
#include "core/compile/processor.h"
#include "core/compile/stand_ins.h"
#include "core/toolchain/dialect.h"
#include "flags.h"

#include <QDir>

namespace opwright {
namespace {

QString aliased(const QString& path, const PathAliases& aliases)
{
    if (QDir::isRelativePath(path))
        return QDir::cleanPath("src/" + path);
    const QString clean = QDir::cleanPath(path);
    QString best;
    for (const auto& [name, folder] : aliases.asKeyValueRange()) {
        const bool inside = clean == folder || clean.startsWith(folder + '/');
        if (inside && folder.size() > aliases.value(best).size())
            best = name;
    }
    return best.isEmpty() ? clean : best + clean.mid(aliases[best].size());
}

QList<Flag> withAliasedIncludes(const QList<Flag>& flags, const PathAliases& aliases)
{
    QList<Flag> result;
    QSet<QString> folders;
    for (Flag flag : flags) {
        if (addsIncludeDir(flag) || (forcesHeader(flag) && QDir::isAbsolutePath(flag.value))) {
            flag.words.last().chop(flag.value.size());
            flag.value = aliased(flag.value, aliases);
            flag.words.last() += flag.value;
        }
        if (flag.name != "-I" || !folders.contains(flag.value))
            result << flag;
        if (flag.name == "-I")
            folders << flag.value;
    }
    return result;
}

/// Applies the choices of debug information and CPU level.
QStringList adaptedFlags(QList<Flag> flags, const PackagePlan& plan, const FlagHabits& habits)
{
    if (!plan.request.tools.debugInfo)
        flags.removeIf(addsDebugInfo);
    QStringList words =
        wordsOf(flags).replaceInStrings("-march=native", nativeFlagFor(plan.toolchain));
    if (const QString macro = habits.vectorMacros.value(plan.toolchain.cpuLevel);
        !macro.isEmpty()) {
        for (const QString& other : habits.vectorMacros)
            std::ranges::replace(words, other, macro);
    }
    return words;
}

QStringList compileFlags(const QJsonValue& json, const PackagePlan& plan,
                         const PathAliases& aliases, const FlagHabits& habits)
{
    QList<Flag> flags = withAliasedIncludes(parseFlags(stringsOf(json)), aliases);
    static const QRegularExpression ofLink("^-(L$|l(?!ineinfo))");
    flags.removeIf([&](const Flag& flag) {
        // nvcc's thread count differs between machines, and shapes nothing.
        return QStringList{"-c", "-t", "--threads"}.contains(flag.name) ||
               (habits.areAlwaysGccs && flag.name.contains(ofLink));
    });
    QStringList words = adaptedFlags(flags, plan, habits);
    if (plan.request.tools.debugInfo && !words.contains("-g"))
        words << "-g";
    return words;
}

} // namespace

QStringList ModuleCommands::opsNeeding(const QString& source) const
{
    const QList<Op> owners =
        filtered(parts, [&](const Op& part) { return isFileOf(part, source.section('/', 1)); });
    return owners.isEmpty() ? ops() : mapped(owners, &Op::name);
}

PathAliases linkAliases(const Environment& environment, const QString& workFolder, const Host& host)
{
    PathAliases aliases{{"src", workFolder + "/src"}, {"thin", workFolder + "/thin"}};
    // Links take administrator rights there; the cache then holds for one environment only.
    if (platform::isWindows())
        return aliases;
    aliases.insert(
        {{"ext/python", environment.headers.folder}, {"ext/packages", environment.sitePackages}});
    if (const auto& torch = environment.torch) {
        aliases["ext/torch"] = torch->directory;
        if (!torch->headerRoot.startsWith(torch->directory + '/') &&
            torch->headerRoot != "/usr/include")
            aliases["ext/include"] = torch->headerRoot;
    }
    // The compiler knows the system's own folders by name, and orders them specially.
    if (!host.places.programs.contains(environment.prefix + "/bin"))
        aliases["ext/env"] = environment.prefix;
    makeFolder(workFolder + "/ext");
    for (const auto& [name, folder] : aliases.asKeyValueRange()) {
        if (name.startsWith("ext/") && !QFile::link(folder, workFolder + '/' + name))
            throw Failure(Cause::FastEngineUnsupportedLinks, fact::path(workFolder));
    }
    return aliases;
}

QString withoutAlias(const QString& path, const PathAliases& aliases)
{
    const QString name = path.section('/', 0, 1);
    return aliases.contains(name) ? aliases[name] + path.mid(name.size()) : path;
}

ModuleCommands adaptCommands(const QJsonObject& json, const PackagePlan& plan,
                             const PathAliases& aliases, const FlagHabits& habits)
{
    ModuleCommands module{.name = json["module"].toString()};
    module.parts = filtered(plan.package.ops, [&](const Op& op) {
        return op.isPart() && op.module == module.name && plan.ops.contains(op.name);
    });
    const Op* op =
        module.parts.isEmpty() ? plan.package.findByModule(module.name) : &module.parts.first();
    module.op = op ? op->name : module.name;
    for (const QString& source : stringsOf(json["sources"]))
        module.sources << aliased(source, aliases);
    if (module.hasKernels() && !plan.toolchain.toolkit)
        throw Failure(Cause::NoGpuAtBuildTimePackage);
    module.cxxFlags = compileFlags(json["cxx_flags"], plan, aliases, habits);
    module.cudaFlags = compileFlags(json["cuda_flags"], plan, aliases, habits);
    for (const Correction& correction : plan.corrections) {
        if (!correction.ops.isEmpty() && !module.isForAny(correction.ops))
            continue;
        module.cxxFlags = corrected(module.cxxFlags, correction, false);
        module.cudaFlags = corrected(module.cudaFlags, correction, true);
    }
    const auto linkFlags = [&](const char* part) {
        return adaptedFlags(parseFlags(stringsOf(json[part])), plan, habits);
    };
    module.linkBeforeObjects = linkFlags("link_before_objects");
    module.linkAfterObjects = linkFlags("link_after_objects");

    // Other packages write cl's own flags, and it passes over those of gcc's that they leave in.
    const Dialect& dialect = dialectOf(plan.toolchain);
    if (habits.areAlwaysGccs) {
        module.cxxFlags = dialect.compileFlags(module.cxxFlags);
        module.linkBeforeObjects = dialect.linkFlags(module.linkBeforeObjects, false);
        module.linkAfterObjects = dialect.linkFlags(module.linkAfterObjects, false);
    } else if (module.cxxFlags.endsWith("-g") && plan.request.tools.debugInfo) {
        module.cxxFlags += dialect.compileFlags({module.cxxFlags.takeLast()});
    }
    module.linkAfterObjects += dialect.linkFlags(correctedLinkFlags(plan, module.op, module.name),
                                                 plan.request.tools.debugInfo);
    // So that building needs no driver.
    if (const auto& toolkit = plan.toolchain.toolkit;
        toolkit && !toolkit->stubsDir.isEmpty() && module.linkAfterObjects.contains("-lcuda") &&
        !module.linkAfterObjects.contains("-L" + toolkit->stubsDir))
        module.linkAfterObjects << "-L" + toolkit->stubsDir;
    return module;
}

} // namespace opwright
