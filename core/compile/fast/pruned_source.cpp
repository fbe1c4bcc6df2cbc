#include "pruned_source.h"

#include "core/base/files.h"
#include "core/compile/pruning/prune.h"
#include "flags.h"
#include "slim_headers.h"

namespace opwright {
namespace {

using pruning::Owner;

std::string asPrefix(const QString& folder)
{
    return folder.toStdString() + '/';
}

pruning::OwnerOf ownersFor(const PruningOrder& order)
{
    const std::string own = asPrefix(order.ownFolder);
    const std::string copies = asPrefix(order.copiesFolder);
    const QString* torchs = firstWhere(order.includeDirs, [&](const QString& folder) {
        return QDir(order.place.directory).exists(folder + "/torch/library.h") &&
               !asPrefix(folder).starts_with(own);
    });
    const std::string torch = torchs ? asPrefix(*torchs) : std::string();
    std::vector<std::string> libraries{"/usr/include/", "/usr/lib/gcc/", "/usr/lib/llvm"};
    for (const QString& folder : order.libraries)
        libraries.push_back(asPrefix(folder));
    return [=](std::string_view path) {
        const auto has = [&](const char* part) { return path.find(part) != path.npos; };
        const auto isIn = [&](const std::string& folder) { return path.starts_with(folder); };
        // What is included with ".." from there is no copy.
        const std::size_t endOfCopies =
            isIn(copies) && !isIn(copies + "..") ? path.find('/', copies.size()) : path.npos;
        std::string_view name = path;
        if (endOfCopies != path.npos)
            name.remove_prefix(endOfCopies + 1);
        else if (!torch.empty() && isIn(torch))
            name.remove_prefix(torch.size());
        else if (isIn(own) || (!has("/include/c++/") && !has("/lib/gcc/") &&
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

PrunedSource writePrunedSource(const PruningOrder& order, const Step::Waiting& whileWaiting)
{
    const QDir here(order.place.directory);
    const QStringList folders =
        mapped(order.includeDirs, [&](const QString& each) { return here.filePath(each); });
    QSet<QString> called;
    pruning::Options options{ownersFor(order)};
    for (const QString& name : order.goesFurthest ? heavyNamesUnusedBy(order.words) : QStringList())
        options.heavy.push_back(name.toStdString());
    const auto listsFor = [&] {
        return order.trimsHeaders ? headersBeforePruning(folders, order.words, called)
                                  : HeaderCopies();
    };
    makeFolder(parentOf(here.filePath(order.output)));
    // The code that stays can name more of torch's operators, whose headers it then must get.
    for (HeaderCopies lists = listsFor();;) {
        QStringList command = order.command;
        if (!lists.isEmpty())
            command.insert(1, includeFlagFor(lists, here.path(), order.copiesFolder));
        const Preprocessed whole =
            preprocessed(command, order.source, order.output + "-whole", order.place, whileWaiting);
        if (!whole.outcome.succeeded())
            return {whole.outcome};
        options.deviceEnd = whole.deviceEnd;
        const pruning::Pruned pruned = pruning::pruned(
            {whole.text.data(), static_cast<std::size_t>(whole.text.size())}, options);
        if (pruned.code.empty())
            return {{.code = 1, .output = order.source + " could not be pruned."}};
        for (const std::string& name : pruned.operators)
            called << QString::fromStdString(name);
        if (const HeaderCopies used = std::exchange(lists, listsFor()); used != lists)
            continue;
        const QByteArray code = QByteArray::fromStdString(pruned.code);
        // A launcher sees only one of nvcc's readings, and must notice a change in the others.
        writeScratchFile(here.filePath(order.output),
                         code + "static_assert(true, \"" + sha256(code).toUtf8() + "\");\n");
        return {{}, whole.rule};
    }
}

QStringList flagsForPruned(const QStringList& flags, bool isCuda)
{
    // nvcc forces its runtime's header, and this is that header's guard.
    return wordsOf(filtered(parseFlags(flags), std::not_fn(forcesHeader))) +
           (isCuda ? QStringList{"-D__CUDA_RUNTIME_H__"} : QStringList());
}

QStringList quietFlags(bool isCuda)
{
    return isCuda ? QStringList{"-w", "-Xcompiler=-w"} : QStringList{"-w"};
}

} // namespace opwright
