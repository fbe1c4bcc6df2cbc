#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/toolchain/dialect.h"
#include "units.h"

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

QStringList withAliasedIncludes(const QStringList& flags, const PathAliases& aliases)
{
    QStringList result;
    QString previous;
    for (const QString& flag : flags) {
        if (previous == "-isystem" || previous == "-I") {
            result << aliased(flag, aliases);
        } else if (flag.startsWith("-I") && flag.size() > 2) {
            if (const QString include = "-I" + aliased(flag.mid(2), aliases);
                !result.contains(include))
                result << include;
        } else {
            result << flag;
        }
        previous = flag;
    }
    return result;
}

QMap<QString, QString> replacementsFor(const Plan& plan, const QString& op)
{
    QMap<QString, QString> replacements;
    for (const Correction& correction : plan.corrections) {
        if (correction.covers(op))
            replacements.insert(correction.replacedFlags);
    }
    if (const QString& level = plan.toolchain.cpuLevel; !level.isEmpty()) {
        // Compilers from before the levels had names know the first processors that had each.
        const Compiler compiler = plan.toolchain.compiler.value_or(Compiler());
        const bool knowsLevels =
            compiler.version.majorVersion() >= (compiler.family == "gcc" ? 11 : 12);
        const QString first = level == "x86-64-v4" ? "skylake-avx512" : "haswell";
        replacements["-march=native"] = "-march=" + (knowsLevels ? level : first);
        for (const char* width : {"-D__SCALAR__", "-D__AVX256__", "-D__AVX512__"})
            replacements[width] = level == "x86-64-v4" ? "-D__AVX512__" : "-D__AVX256__";
    }
    return replacements;
}

QStringList adaptedFlags(QStringList flags, const Plan& plan, const QString& op)
{
    static const QRegularExpression debugFlag(R"(^(-g(gdb|dwarf-\d)?[0-3]?|-lineinfo)$)");
    if (!plan.choices.debugInfo)
        flags.removeIf([](const QString& flag) { return debugFlag.match(flag).hasMatch(); });
    const QMap<QString, QString> replacements = replacementsFor(plan, op);
    for (QString& flag : flags)
        flag = replacements.value(flag, flag);
    return flags;
}

QStringList compileFlags(const QJsonValue& json, const Plan& plan, const QString& op,
                         const PathAliases& aliases)
{
    QStringList flags = adaptedFlags(withAliasedIncludes(stringsOf(json), aliases), plan, op);
    for (const char* name : {"--threads", "-t"}) {
        if (const qsizetype at = flags.indexOf(name); at >= 0 && at + 1 < flags.size())
            flags.remove(at, 2);
    }
    for (const Correction& correction : plan.corrections)
        flags += correction.compileFlags;
    // Link flags mean nothing to a compile, and nvcc's thread count differs between machines.
    static const QRegularExpression noise("^(-c$|-l(?!ineinfo)|-L|--threads=)");
    flags.removeIf([](const QString& flag) { return noise.match(flag).hasMatch(); });
    if (plan.choices.debugInfo && !flags.contains("-g"))
        flags << "-g";
    return flags;
}

} // namespace

PathAliases linkAliases(const Environment& environment, const QString& workFolder, const Host& host)
{
    PathAliases aliases{{"src", workFolder + "/src"}, {"thin", workFolder + "/thin"}};
    // Links take administrator rights there; the cache then holds for one environment only.
    if (platform::isWindows())
        return aliases;
    aliases.insert(
        {{"ext/python", environment.includeDir}, {"ext/packages", environment.sitePackages}});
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

Recipe adaptRecipe(const QJsonObject& json, const Plan& plan, const PathAliases& aliases)
{
    Recipe recipe{.module = json["module"].toString()};
    const Op* op = plan.package.findByModule(recipe.module);
    recipe.op = op ? op->name : recipe.module.section('.', -1);
    for (const QString& source : stringsOf(json["sources"]))
        recipe.sources << aliased(source, aliases);
    const Dialect& dialect = dialectOf(plan.toolchain);
    recipe.cxxFlags =
        dialect.compileFlags(compileFlags(json["cxx_flags"], plan, recipe.op, aliases));
    recipe.cudaFlags = compileFlags(json["cuda_flags"], plan, recipe.op, aliases);
    for (const Correction& correction : plan.corrections)
        recipe.cudaFlags += correction.cudaFlags;
    if (plan.package.isExtension)
        recipe.cudaFlags = withArchitectures(recipe.cudaFlags, plan.toolchain.architectures);
    recipe.linkBeforeObjects = dialect.linkFlags(
        adaptedFlags(stringsOf(json["link_before_objects"]), plan, recipe.op), false);
    recipe.linkAfterObjects =
        dialect.linkFlags(adaptedFlags(stringsOf(json["link_after_objects"]), plan, recipe.op) +
                              correctedLinkFlags(plan, recipe.op),
                          plan.choices.debugInfo);
    // So that building needs no driver.
    if (const auto& toolkit = plan.toolchain.toolkit; plan.package.isExtension && toolkit &&
                                                      !toolkit->stubsDir.isEmpty() &&
                                                      recipe.linkAfterObjects.contains("-lcuda"))
        recipe.linkAfterObjects << "-L" + toolkit->stubsDir;
    return recipe;
}

} // namespace opwright
