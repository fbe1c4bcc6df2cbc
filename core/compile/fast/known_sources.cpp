#include "known_sources.h"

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
        Unit piece{unit.compiles, Shortcuts::ForKnownSources, {}, part, parts};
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

/// Without those that only a package's own code can notice, so that more ops share the object.
QStringList flagsForPybind(QStringList flags, const PackagePlan& plan)
{
    const QString level = flags.value(flags.lastIndexOf(QRegularExpression("-O.*")));
    static const QRegularExpression unnoticed(
        R"(^-(O|W(?!p)|Isrc|I.*/nvidia/|D(?!_|NDEBUG|PYBIND11|Py)\w))");
    flags.removeAll("-I" + plan.toolchain.toolkitRoot() + "/include");
    for (const QString& macro : plan.package.recipe.build.sources.privateMacros)
        flags.removeAll("-D" + macro);
    flags.removeIf([](const QString& flag) { return flag.contains(unnoticed); });
    return level.isEmpty() ? flags : flags << level;
}

/// Nothing if pybind11 is not where the flags lead.
std::optional<Compile> sharedPybindFor(const Compile& user, const BuildIdentity& identity,
                                       const WheelBuild& build)
{
    Compile shared{"pybind11", flagsForPybind(user.flags, build.plan)};
    const QString folder = pybindFolderAmong(includeDirsAt(build.folder, shared.flags));
    if (folder.isEmpty())
        return std::nullopt;
    // This header has pybind11's version. The cache checks the others.
    shared.closure.fingerprint = sha256OfFile(folder + "/pybind11/detail/common.h");
    const bool isNative = !shared.flags.filter("=native").isEmpty();
    shared.key =
        hashOf(shared.flags + QStringList{shared.closure.fingerprint, identity.cxx, identity.python,
                                          isNative ? identity.processor : QString()});
    return shared;
}

} // namespace

QList<Unit> withKnownShortcuts(const QList<Unit>& units, const BuildIdentity& identity,
                               const WheelBuild& build)
{
    const SourceHints& hints = build.plan.package.recipe.build.sources;
    const Toolchain& toolchain = build.plan.toolchain;
    if (!hints.areKnown || toolchain.forWindows || toolchain.usesThinHeaders())
        return units;
    QList<Unit> result;
    QMap<QString, Compile> sharedByKey;
    for (Unit unit : units) {
        const Compile first = unit.first();
        if (first.usesTorch())
            unit.shortcuts = Shortcuts::ForKnownSources;
        if (const auto shared = first.usesTorch() && !first.isCuda() && unit.bindsPython()
                                    ? sharedPybindFor(first, identity, build)
                                    : std::nullopt) {
            const QStringList others = sharedByKey.value(shared->key).ops;
            Compile& known = sharedByKey[shared->key] = *shared;
            known.ops = others + first.ops;
            known.ops.removeDuplicates();
            unit.needsSharedPybind = true;
        }
        const auto split = hints.splits.constFind(fileNameOf(first.source));
        const bool maySplit = split != hints.splits.constEnd() && unit.compiles.size() == 1;
        result += maySplit ? inParts(unit, *split, build) : QList<Unit>{unit};
    }
    for (const Compile& shared : sharedByKey)
        result << Unit{{shared}, Shortcuts::ForKnownSources, sharedPybindSource()};
    return result;
}

} // namespace opwright
