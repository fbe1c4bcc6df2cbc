#include "furthest_shortcuts.h"

#include "core/base/text.h"
#include "flags.h"
#include "slim_headers.h"

namespace opwright {
namespace {

/// Each part is the whole file, with every instance declared and only its own share defined.
QList<Unit> inParts(const Unit& unit, const SourceSplit& split, const WheelBuild& build)
{
    QString code = readFile(build.path(unit.first().source));
    QStringList instances;
    for (const SourceSplit::Template& each : split.templates) {
        const qsizetype macro = code.indexOf("\n#define " + each.macro + '(');
        QStringList own = allCaptured(code, "^ +" + each.macro + R"(\(([\w:, -]+)\);)");
        own.removeDuplicates();
        if (macro < 0)
            continue;
        for (const QString& arguments : own) {
            instances << QString("template decltype(%1<%2>) %1<%2>;").arg(each.name, arguments);
            code.insert(macro, "\nextern " + instances.last());
        }
    }
    const int parts = static_cast<int>(instances.size()) / split.instancesPerPart;
    if (parts < 2)
        return {unit};

    QList<Unit> units;
    for (int part = 0; part < parts; ++part) {
        Unit piece{unit.compiles, Shortcuts::Furthest, {}, part, parts};
        piece.compiles.first().ownCost = split.secondsPerPart;
        // The part's text lies in another folder than the source's own headers.
        piece.compiles.first().flags.prepend("-I" + QFileInfo(unit.first().source).path());
        QString text;
        if (part > 0) {
            for (const SourceSplit::Template& each : split.templates)
                text += QString("#define %1 %1_in_part_%2\n").arg(each.caller).arg(part);
        }
        text += code + '\n';
        // Dealt like cards, from one further on each round, as the costs repeat in a pattern.
        for (qsizetype index = 0; index < instances.size(); ++index) {
            if ((index + index / parts) % parts == part)
                text += instances[index] + '\n';
        }
        piece.ownCode = text.toUtf8();
        units << piece;
    }
    return units;
}

/// What nvcc hands on to the host's compiler, of the flags that can matter to pybind11.
QStringList hostFlagsAmong(const QStringList& cudaFlags)
{
    static const QRegularExpression handedOn(R"(^-(-?std=|O\d|[DUI]$|isystem$))");
    QStringList flags;
    for (const Flag& flag : parseFlags(cudaFlags)) {
        if (flag.name == "-Xcompiler" || flag.name == "--compiler-options")
            flags += QString(flag.value)
                         .remove('\'')
                         .split(QRegularExpression("[ ,]+"), Qt::SkipEmptyParts);
        else if (flag.name.contains(handedOn))
            flags += flag.words;
    }
    return flags.replaceInStrings(QRegularExpression("^--std"), "-std");
}

/// Without those that only a package's own code can notice, so that packages share the object.
QStringList flagsForPybind(const Compile& user, const PackagePlan& plan)
{
    static const QRegularExpression unnoticed(
        R"(^-(O|W(?!p)|g0$|Isrc|I.*/nvidia/|[DU](?!_|NDEBUG|PYBIND11|Py)\w|D__(CUDA|ENABLE_CUDA|STOCHASTIC|AVX|SCALAR))"
        R"(|m(arch|tune|avx|sse|fma|f16c)|f(openmp|fast-math|unroll-loops|diagnostics|macro-prefix-map)))");
    const QStringList all = user.isCuda() ? hostFlagsAmong(user.flags) : user.flags;
    const QString level = all.value(all.lastIndexOf(QRegularExpression("-O.*")), "-O0");
    const QStringList cudaFolders = plan.toolchain.toolkit.value_or(CudaToolkit()).includeDirs
                                    << plan.toolchain.toolkitRoot() + "/include";
    QStringList flags;
    for (const Flag& flag : parseFlags(all)) {
        if (!(flag.name + flag.value).contains(unnoticed) && !cudaFolders.contains(flag.value))
            flags += flag.words;
    }
    const QStringList standards = flags.filter(QRegularExpression("^-std="));
    return without(flags, standards) + standards.mid(standards.size() - 1)
           << (level == "-O0" ? level : "-O2");
}

/// Nothing if the file would see another pybind11 than the shared object does.
std::optional<Compile> sharedPybindFor(const Compile& user, const BuildIdentity& identity,
                                       const WheelBuild& build)
{
    static const QRegularExpression steering(
        "^(NDEBUG|PYBIND11_|Py_|PY_|_GLIBCXX|_LIBCPP|_DEBUG|_FORTIFY)");
    Compile shared{"pybind11", flagsForPybind(user, build.plan)};
    const QString folder = pybindFolderAmong(includeDirsAt(build.folder, shared.flags));
    if (folder.isEmpty() || folder != pybindFolderAmong(includeDirsAt(build.folder, user.flags)) ||
        !user.closure.macros.filter(steering).isEmpty() || user.closure.fingerprint.isEmpty() ||
        !user.closure.headers.filter("/pybind11/").isEmpty())
        return std::nullopt;
    shared.isPrunable = true;
    // This header has pybind11's version. The cache checks the others.
    shared.closure.fingerprint = sha256OfFile(folder + "/pybind11/detail/common.h");
    const bool isNative = !shared.flags.filter("=native").isEmpty();
    shared.key =
        hashOf(shared.flags + QStringList{shared.closure.fingerprint, identity.cxx, identity.python,
                                          isNative ? identity.processor : QString()});
    return shared;
}

} // namespace

QList<Unit> withFurthestShortcuts(const QList<Unit>& units, const BuildIdentity& identity,
                                  const WheelBuild& build)
{
    const SourceHints& hints = build.plan.package.recipe.build.sources;
    const Toolchain& toolchain = build.plan.toolchain;
    if (toolchain.forWindows || toolchain.usesThinHeaders())
        return units;
    QList<Unit> result;
    QMap<QString, Compile> sharedByKey;
    for (Unit unit : units) {
        for (Compile& each : unit.compiles)
            each.isPrunable = !each.family && each.closure.isWorthPruning();
        const Compile first = unit.first();
        if (first.isPrunable)
            unit.shortcuts = Shortcuts::Furthest;
        if (const auto shared = first.isPrunable && first.usesTorch() && unit.bindsPython()
                                    ? sharedPybindFor(first, identity, build)
                                    : std::nullopt) {
            const QStringList others = sharedByKey.value(shared->key).ops;
            Compile& known = sharedByKey[shared->key] = *shared;
            known.ops = others + first.ops;
            known.ops.removeDuplicates();
            unit.needsSharedPybind = true;
        }
        const auto split = hints.splits.constFind(fileNameOf(first.source));
        const bool maySplit =
            hints.areKnown && split != hints.splits.constEnd() && unit.compiles.size() == 1;
        result += maySplit ? inParts(unit, *split, build) : QList<Unit>{unit};
    }
    for (const Compile& shared : sharedByKey)
        result << Unit{{shared}, Shortcuts::Furthest, sharedPybindSource()};
    return result;
}

} // namespace opwright
