#include "pruned_source.h"

#include "core/compile/pruning/prune.h"
#include "flags.h"
#include "preprocessing.h"
#include "steps.h"

namespace opwright {
namespace {

using pruning::Owner;

/// Only what is certain to be a library's may be pruned.
pruning::OwnerOf ownersFor(const Unit& unit, const WheelBuild& build)
{
    const auto hasTorch = [&](const QString& folder) {
        return QDir(build.folder).exists(folder + "/torch/library.h");
    };
    const std::string torch =
        filtered(includeDirsIn(unit.first().flags), hasTorch).value(0).toStdString() + '/';
    std::vector<std::string> libraries{"/usr/include/", "/usr/lib/gcc/", "/usr/lib/llvm"};
    for (const QString& folder : trustedIncludeDirs(build.plan))
        libraries.push_back(folder.toStdString() + '/');
    if (const auto& toolkit = build.plan.toolchain.toolkit) {
        for (const QString& root : {toolkit->root, QFileInfo(toolkit->root).canonicalFilePath()})
            libraries.push_back(root.toStdString() + '/');
    }
    return [torch, libraries](std::string_view path) {
        const auto has = [&](const char* part) { return path.find(part) != path.npos; };
        const auto isIn = [&](const std::string& folder) { return path.starts_with(folder); };
        // A folder in gen/ has edited copies of headers. One that is left with ".." does not.
        const bool isCopy = path.starts_with("gen/") && path.find('/', 4) != path.npos &&
                            !path.starts_with("gen/..");
        std::string_view name = path;
        if (isCopy || (isIn(torch) && !torch.starts_with("src")))
            name.remove_prefix(isCopy ? path.find('/', 4) + 1 : torch.size());
        else if (path.starts_with("src/") || (!has("/include/c++/") && !has("/lib/gcc/") &&
                                              std::ranges::none_of(libraries, isIn)))
            return Owner::Package;
        if (has("/pybind11/"))
            return Owner::Pybind;
        const bool isTorchs =
            name.starts_with("torch/") || name.starts_with("ATen/") || name.starts_with("c10/");
        return isTorchs ? Owner::Torch : Owner::Other;
    };
}

} // namespace

QString prunedSourceOf(const Unit& unit)
{
    return "gen/" + unit.key() + (unit.first().isCuda() ? ".cu" : ".cpp");
}

ProcessResult writePrunedSource(const Unit& unit, const QStringList& command, const QString& source,
                                const WheelBuild& build, const Step::Waiting& whileWaiting)
{
    const bool goesFurthest = unit.shortcuts == Shortcuts::Furthest;
    const QStringList folders = includeDirsAt(build.folder, unit.first().flags);
    const QSet<QString> words = unit.words();
    QSet<QString> called;
    pruning::Options options{ownersFor(unit, build)};
    for (const QString& name : goesFurthest ? heavyNamesUnusedBy(words) : QStringList())
        options.heavy.push_back(name.toStdString());
    const auto listsFor = [&] {
        return goesFurthest && unit.first().usesTorch() && !unit.first().isKnown
                   ? operatorLists(folders, words, called)
                   : HeaderCopies();
    };
    // The code that stays can name more of torch's operators, whose headers it then must get.
    for (HeaderCopies lists = listsFor();;) {
        QStringList withLists = command;
        if (!lists.isEmpty())
            withLists.insert(1, includeFlagFor(lists, build));
        const Preprocessed whole = preprocessed(withLists, source, "tmp/" + unit.key(),
                                                placeForSteps(build), whileWaiting);
        if (!whole.outcome.succeeded())
            return whole.outcome;
        options.deviceEnd = whole.deviceEnd;
        const pruning::Pruned pruned = pruning::pruned(
            {whole.text.data(), static_cast<std::size_t>(whole.text.size())}, options);
        if (pruned.code.empty())
            return {.code = 1, .output = source + " could not be pruned."};
        for (const std::string& name : pruned.operators)
            called << QString::fromStdString(name);
        if (const HeaderCopies used = std::exchange(lists, listsFor()); used != lists)
            continue;
        const QByteArray code = QByteArray::fromStdString(pruned.code);
        // A launcher sees only one of nvcc's readings, and must notice a change in the others.
        writeScratchFile(build.path(prunedSourceOf(unit)),
                         code + "static_assert(true, \"" + sha256(code).toUtf8() + "\");\n");
        writeScratchFile(build.path(dependencyFileOf(unit.object())), whole.rule.toUtf8());
        return {};
    }
}

QStringList flagsForPruned(const QStringList& flags, bool isCuda)
{
    // nvcc forces its runtime's header, and this is that header's guard.
    return wordsOf(filtered(parseFlags(flags), std::not_fn(forcesHeader))) +
           (isCuda ? QStringList{"-D__CUDA_RUNTIME_H__"} : QStringList());
}

} // namespace opwright
