#include "units.h"

#include "core/base/json_values.h"
#include "flags.h"

namespace opwright {
namespace {

double costFact(const char* name)
{
    static const QJsonObject costs = readJson(":/ops/costs.json");
    return costs[name].toDouble();
}

double costOfSource(const Compile& compile, const SourceHints& hints)
{
    const double bySize = static_cast<double>(compile.closure.ownBytes) / 1000 *
                          costFact(compile.isCuda() ? "cudaPerKilobyte" : "cxxPerKilobyte");
    return hints.slow.value(fileNameOf(compile.source), bySize);
}

double ownCost(const Unit& unit)
{
    double sum = 0;
    for (const Compile& compile : unit.compiles)
        sum += compile.ownCost;
    return sum;
}

/// Without the macros that only the package's own code reads, where this file does not.
QStringList withoutUnreadMacros(QStringList flags, const Closure& closure, const SourceHints& hints)
{
    if (closure.fingerprint.isEmpty())
        return flags;
    for (const QString& macro : hints.privateMacros) {
        if (!closure.words.contains(macro))
            flags.removeIf(
                [&](const QString& flag) { return flag.section('=', 0, 0) == "-D" + macro; });
    }
    return flags;
}

QString keyOf(const Compile& compile, const BuildIdentity& identity)
{
    QStringList parts{compile.source, compile.closure.fingerprint, identity.cxx};
    // The cache checks each header that was read, so the others outlive an upgrade of torch.
    if (compile.usesTorch())
        parts << identity.torch << identity.python;
    if (compile.isCuda())
        parts << identity.cuda;
    if (!compile.flags.filter("=native").isEmpty())
        parts << identity.processor;
    for (const QString& flag : compile.flags) {
        // The fingerprint already says what these folders led to.
        if (compile.closure.fingerprint.isEmpty() || !flag.startsWith("-Isrc"))
            parts << flag;
    }
    return hashOf(parts);
}

QString fileMacroFlag(const QString& folder, bool isCuda)
{
    const QString flag = "-fmacro-prefix-map=src/=" + folder + '/';
    // nvcc splits the value at commas, and hands it to a shell.
    return isCuda ? "-Xcompiler=" + posixCommandLine({flag}).replace(',', "\\,") : flag;
}

QList<Compile> distinctCompiles(const QList<ModuleCommands>& modules, const SourceHints& hints,
                                const BuildIdentity& identity, const QStringList& trustedDirs,
                                SourceScanner& scanner)
{
    QList<Compile> compiles;
    for (const ModuleCommands& module : modules) {
        for (const QString& source : module.sources) {
            Compile compile{source};
            QStringList flags = compile.isCuda() ? module.cudaFlags : module.cxxFlags;
            for (const Correction& cure : module.cures.value(source)) {
                flags = corrected(flags, cure, compile.isCuda());
                compile.cureIds << cure.id;
            }
            const QStringList searched = foldersOutside(trustedDirs, includeDirsIn(flags));
            compile.closure = scanner.closureOf(source, searched, forcedHeadersIn(flags));
            if (readUnlistedFiles(flags))
                compile.closure.fingerprint.clear();
            if (!module.originalFolder.isEmpty() && compile.closure.words.contains("__FILE__"))
                flags << fileMacroFlag(module.originalFolder, compile.isCuda());
            compile.flags = withoutUnreadMacros(flags, compile.closure, hints);
            compile.key = keyOf(compile, identity);
            if (hints.areKnown)
                compile.unguardedHeaders = compile.closure.headers.filter(hints.headersLackGuards);
            compile.isKnown = hints.areKnown;
            compile.clashes = source.contains(hints.clashing);
            compile.ownCost = costOfSource(compile, hints);
            if (const KernelFamily* family =
                    firstWhere(hints.kernelFamilies, [&](const KernelFamily& each) {
                        return source.contains(each.files) &&
                               compile.closure.words.contains(each.kernel);
                    })) {
                compile.family = *family;
                compile.ownCost = family->secondsPerFile;
            }
            auto same = std::ranges::find_if(
                compiles, [&](const Compile& other) { return other.key == compile.key; });
            if (same == compiles.end())
                same = compiles.insert(compiles.end(), compile);
            same->ops += module.opsNeeding(source);
        }
    }
    return compiles;
}

bool canMerge(const Compile& compile)
{
    // Without torch's or CUDA's headers there is little to share.
    return compile.isKnown && (compile.usesTorch() || compile.isCuda());
}

/// The file that defines the module has one flag more, its name, which the others ignore.
QStringList comparableFlags(const Compile& compile)
{
    QStringList flags = compile.flags;
    flags.removeIf([](const QString& flag) { return flag.startsWith("-DTORCH_EXTENSION_NAME="); });
    return flags;
}

bool merged(Unit& unit, const Compile& compile)
{
    const Compile& first = unit.first();
    if (first.family && compile.family && first.flags == compile.flags &&
        first.ops == compile.ops &&
        first.family->files.match(first.source).captured() ==
            compile.family->files.match(compile.source).captured()) {
        unit.compiles << compile;
        return true;
    }
    if (!canMerge(first) || !canMerge(compile) || first.ops != compile.ops ||
        first.isCuda() != compile.isCuda() || first.usesTorch() != compile.usesTorch() ||
        comparableFlags(first) != comparableFlags(compile))
        return false;
    const bool clashes =
        compile.clashes && std::ranges::any_of(unit.compiles, std::mem_fn(&Compile::clashes));
    if (clashes || ownCost(unit) + compile.ownCost > costFact("largestMerge"))
        return false;
    // The first compile's flags serve the whole unit.
    unit.compiles.insert(compile.flags.size() > first.flags.size() ? 0 : unit.compiles.size(),
                         compile);
    return true;
}

} // namespace

bool Unit::bindsPython() const
{
    return words().intersects({"py", "pybind11", "PYBIND11_MODULE"});
}

QString Unit::key() const
{
    if (isPlain())
        return first().key;
    static const QString rules = sha256(readFile(":/ops/headers.json") + OPWRIGHT_VERSION);
    return hashOf(QStringList{rules, QString::number(static_cast<int>(shortcuts)), ownCode,
                              first().isKnown ? "known" : "pruned"} +
                  mapped(compiles, &Compile::key));
}

QString Unit::title() const
{
    const auto nameOf = [](const Compile& each) { return each.source.section('/', -1); };
    return mapped(compiles, nameOf).join(" + ") +
           (parts > 1 ? QString(" (%1/%2)").arg(part + 1).arg(parts) : QString());
}

bool Unit::isCacheable() const
{
    return std::ranges::none_of(
        compiles, [](const Compile& compile) { return compile.closure.fingerprint.isEmpty(); });
}

QSet<QString> Unit::words() const
{
    return concatenated(compiles, [](const Compile& compile) { return compile.closure.words; });
}

double Unit::cost() const
{
    if (isSharedPybind())
        return costFact("pybind");
    if (const auto& family = first().family)
        return family->secondsPerCompile + ownCost(*this) / parts;
    const QSet<QString> used = words();
    const bool cuda = first().isCuda();
    double headers = costFact(cuda ? "cuda" : "cxx");
    if (first().usesTorch()) {
        const char* cudaKind = used.contains("Tensor") ? "cudaWithTensors" : "cudaWithTorch";
        const std::array factors{costFact("plainFactor"), 1.0, costFact("knownFactor")};
        headers =
            costFact(cuda ? cudaKind : "cxxWithTorch") * factors.at(static_cast<int>(shortcuts));
    }
    if (bindsPython())
        headers += costFact(needsSharedPybind ? "pybindDeclared" : "pybind");
    return headers + (used.contains("c10d") ? costFact("c10d") : 0) + ownCost(*this);
}

QList<Unit> Unit::simpler() const
{
    if (isPlain() || isSharedPybind() || part > 0)
        return {};
    if (first().family)
        return mapped(compiles, [](const Compile& one) { return Unit{{one}, Shortcuts::None}; });
    if (shortcuts == Shortcuts::Furthest)
        return {Unit{compiles}};
    return mapped(compiles, [&](const Compile& one) {
        return Unit{{one}, compiles.size() == 1 ? Shortcuts::None : Shortcuts::General};
    });
}

QList<Unit> planUnits(const QList<ModuleCommands>& modules, const SourceHints& hints,
                      const BuildIdentity& identity, const QStringList& trustedDirs,
                      SourceScanner& scanner)
{
    QList<Unit> units;
    for (const Compile& compile :
         distinctCompiles(modules, hints, identity, trustedDirs, scanner)) {
        if (std::ranges::none_of(units, [&](Unit& unit) { return merged(unit, compile); }))
            units << Unit{{compile}};
    }
    return units;
}

} // namespace opwright
