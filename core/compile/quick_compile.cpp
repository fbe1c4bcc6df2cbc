#include "quick_compile.h"

#include "core/base/json_values.h"
#include "core/model/failure.h"
#include "fast/flags.h"
#include "fast/identity.h"
#include "fast/module_commands.h"
#include "fast/pruned_source.h"
#include "fast/source_scan.h"

#include <QCoreApplication>
#include <QScopeGuard>
#include <cstdio>

namespace opwright::quick_compile {
namespace {

/// A command that compiles one file to an object, taken apart.
struct OneCompile {
    QStringList command; ///< The compiler, and the flags that shape the object.
    QStringList outputs; ///< The flags that name the object and the list of its headers.
    QString source;
    QString listFile;
    bool isNvcc = false;
};

/// Nothing for a command of any other form.
std::optional<OneCompile> compileIn(const QStringList& words)
{
    static const QRegularExpression namingOutput(
        R"(\A(-o|-M[FTQ]|--output-file|--dependency-(output|target-name))\z)");
    static const QRegularExpression listing(
        R"(\A(-MM?D|-MP|--generate-\S*dependencies-with-compile)\z)");
    static const QRegularExpression source(R"(\A[^-@].*\.(c|cc|cpp|cxx|cu)\z)");
    static const QRegularExpression unusual(
        R"(\A(-[ES]\z|-M|-x|-o|--dependency|-dlink|--device-link))");
    OneCompile compile{.isNvcc = fileNameOf(words.first()).startsWith("nvcc")};
    QStringList sources;
    bool isListed = false;
    const QList<Flag> flags = parseFlags(words);
    for (qsizetype index = 0; index < flags.size(); ++index) {
        const QString& name = flags[index].name;
        const QString next = flags.value(index + 1).words.value(0);
        if (name.contains(namingOutput)) {
            compile.outputs << name << next;
            compile.listFile =
                name == "-MF" || name == "--dependency-output" ? next : compile.listFile;
            ++index;
        } else if (name.contains(listing)) {
            compile.outputs << name;
            isListed = true;
        } else if (name == "-x" && next == "cu") {
            ++index;
        } else if (name.contains(unusual)) {
            return std::nullopt;
        } else if (name.contains(source)) {
            sources << name;
        } else if (name != "-c") {
            compile.command += flags[index].words;
        }
    }
    compile.source = sources.value(0);
    // nvcc's own compile of the host's part comes through the shim too.
    const bool isUsual =
        sources.size() == 1 && words.contains("-c") &&
        compile.isNvcc == isCudaSource(compile.source) && isListed != compile.listFile.isEmpty() &&
        (compile.outputs.contains("-o") || compile.outputs.contains("--output-file")) &&
        !compile.source.endsWith(".cudafe1.cpp");
    return isUsual ? std::optional(compile) : std::nullopt;
}

/// CMake keeps nvcc's include folders in a file.
QStringList withFilesOfFlags(const QStringList& words)
{
    return concatenated(parseFlags(words), [](const Flag& flag) {
        if (flag.name == "--options-file" || flag.name == "-optf")
            return QProcess::splitCommand(readText(flag.value));
        return flag.name.startsWith('@') ? QProcess::splitCommand(readText(flag.name.mid(1)))
                                         : flag.words;
    });
}

class QuickCompiler {
public:
    QuickCompiler(OneCompile compile, QJsonObject settings, const CancelToken& cancel)
        : m_compile(std::move(compile)), m_settings(std::move(settings)), m_cancel(cancel)
    {
    }

    bool run()
    {
        QStringList command = m_compile.command;
        // A header that these force must not be read again for the pruned file.
        if (m_compile.isNvcc)
            command = QStringList{command.first()} +
                      withNvccVariables(command.mid(1), m_place.environment);
        m_place.environment = withoutNvccVariables(m_place.environment);
        if (!m_settings["debug_info"].toBool())
            command = wordsOf(filtered(parseFlags(command), std::not_fn(addsDebugInfo)));
        if (m_compile.isNvcc)
            command += stringsOf(m_settings["nvcc_flags"]);
        std::optional<PruningOrder> order = orderFor(command + quietFlags(m_compile.isNvcc));
        if (!order)
            return command != m_compile.command && compiles(command, m_compile.source);
        if (compilesPruned(*order))
            return true;
        order->goesFurthest = order->trimsHeaders = false;
        return compilesPruned(*order);
    }

private:
    /// Nothing if pruning would gain nothing.
    std::optional<PruningOrder> orderFor(const QStringList& command) const
    {
        if (m_compile.source.endsWith(".c"))
            return std::nullopt;
        const QStringList libraries = stringsOf(m_settings["libraries"]);
        const QStringList flags = withFilesOfFlags(command);
        const QStringList folders = includeDirsIn(flags);
        const Closure closure = SourceScanner(m_place.directory)
                                    .closureOf(m_compile.source, foldersOutside(libraries, folders),
                                               forcedHeadersIn(flags));
        if (!closure.isWorthPruning())
            return std::nullopt;
        const QString folder = m_settings["folder"].toString() + '/' +
                               QString::number(QCoreApplication::applicationPid());
        return PruningOrder{.command = command,
                            .source = m_compile.source,
                            .output = folder + '/' + hashOf(m_compile.outputs) +
                                      (m_compile.isNvcc ? ".cu" : ".cpp"),
                            .place = m_place,
                            .words = closure.words,
                            .ownFolder = m_settings["copy"].toString(),
                            .copiesFolder = folder,
                            .includeDirs = folders,
                            .libraries = libraries,
                            .goesFurthest = true,
                            .trimsHeaders = closure.usesTorch()};
    }

    bool compilesPruned(const PruningOrder& order) const
    {
        const auto removing = qScopeGuard([&] { QFile::remove(order.output); });
        const PrunedSource pruned = writePrunedSource(order, [&] { m_cancel.throwIfCancelled(); });
        const bool isMade = pruned.outcome.succeeded() &&
                            compiles(flagsForPruned(order.command, m_compile.isNvcc), order.output);
        note((isMade ? "pruned: " : "fewer shortcuts: ") + m_compile.source);
        if (!isMade)
            return false;
        if (const QString& list = m_compile.listFile; !list.isEmpty())
            writeScratchFile(
                list,
                (readText(list).section(':', 0, 0) + ": " + pruned.rule.section(": ", 1)).toUtf8());
        return true;
    }

    void note(const QString& line) const
    {
        QFile notes(notesIn(m_settings["folder"].toString()));
        if (notes.open(QIODevice::Append))
            notes.write(line.toUtf8() + '\n');
    }

    bool compiles(const QStringList& words, const QString& source) const
    {
        Command compiler = m_place;
        compiler.program = words.first();
        compiler.arguments = words.mid(1) + m_compile.outputs + QStringList{"-c", source};
        const ProcessResult result = runProgram(compiler, m_cancel);
        if (result.succeeded())
            std::fputs(qUtf8Printable(result.output), stderr);
        return result.succeeded();
    }

    const OneCompile m_compile;
    const QJsonObject m_settings;
    const CancelToken& m_cancel;
    /// The compilers stay among the build's processes, and are stopped with those.
    Command m_place{.directory = QDir::currentPath(), .keepsTerminal = true};
};

} // namespace

QJsonObject settingsFor(const WheelBuild& build, const QString& folder)
{
    const PackagePlan& plan = build.plan;
    const TorchBuild torch = plan.environment.torch.value_or(TorchBuild());
    // The relative ones are a recorded build's links. Here such a path would be the package's own.
    QStringList libraries =
        torch.includeDirs + filtered(libraryHeaderDirs(plan), QDir::isAbsolutePath);
    libraries << plan.environment.headers.folder << plan.environment.prefix + "/include";
    return {{"folder", folder},
            {"copy", build.path("src")},
            {"libraries", arrayOf(libraries)},
            {"debug_info", plan.request.tools.debugInfo},
            {"nvcc_flags", arrayOf(flagsForParallelPtxas(build))}};
}

QString notesIn(const QString& folder)
{
    return folder + "/notes";
}

void runIfAsked(const QStringList& arguments, const CancelToken& cancel)
{
    if (arguments.size() < 3 || arguments.first() != command)
        return;
    bool isMade = false;
    if (const std::optional<OneCompile> compile = compileIn(arguments.mid(2)))
        failureOf([&] { isMade = QuickCompiler(*compile, readJson(arguments[1]), cancel).run(); });
    std::_Exit(isMade ? 0 : 1);
}

} // namespace opwright::quick_compile
