#include "trial.h"

#include "commands.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/store/probe_cache.h"
#include "core/store/scratch.h"
#include "dialect.h"

#include <QDir>
#include <QMutex>
#include <QStandardPaths>

namespace opwright {
namespace {

struct Trial {
    ProcessResult process;
    QStringList libraryVersions; ///< The versions of libstdc++ that the result needs.
};

/// The command names the sample. `tools` are the programs that the command starts in turn.
Trial tryCompiling(const QString& sample, const Dialect& dialect, Command command,
                   QStringList tools, const Context& context)
{
    const QByteArray code = readFile(":/ops/canary/" + sample);
    QStringList key = QStringList{sha256(code), command.program} + command.arguments;
    for (const char* name :
         {"PATH", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "COMPILER_PATH",
          "GCC_EXEC_PREFIX", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "INCLUDE", "LIB"})
        key << command.environment.value(name);
    const QJsonObject known = rememberedProbe(context, key);
    if (known["stamp"] == stampOf(stringsOf(known["files"])))
        return {{}, stringsOf(known["versions"])};

    const ScratchFolder scratch(context);
    writeFile(scratch.path(sample), code);

    command.arguments += QStringList{"-o", "result"};
    command.arguments = dialect.oneStepArguments(command.arguments);
    if (dialect.traits.listsHeaders)
        command.arguments += QStringList{"-MD", "-MF", "used"};
    command.directory = scratch.path();
    command.timeoutSeconds = 120;
    const ToolsTemp temp(scratch.path(), command.environment, context);
    command.environment.insert("TMPDIR", ".");
    command.environment.insert("LANGUAGE", "en");
    const ProcessResult outcome = runProgram(command, context.cancel);
    if (!outcome.succeeded())
        return {outcome};

    const QStringList path = command.environment.value("PATH").split(QDir::listSeparator());
    tools << command.program << QStandardPaths::findExecutable("as", path)
          << QStandardPaths::findExecutable("ld", path);
    QStringList files = tools + prerequisitesIn(readFile(scratch.path("used")));
    files.removeAll(sample);
    const QStringList versions = cxxVersionsOf(scratch.path("result"));
    rememberProbe(
        context, key,
        {{"files", arrayOf(files)}, {"stamp", stampOf(files)}, {"versions", arrayOf(versions)}});
    return {{}, versions};
}

} // namespace

Findings Dialect::tryCompiler(const Situation& situation, const Toolchain& toolchain,
                              const Context& context) const
{
    const Environment& environment = situation.environment;
    const Compiler& compiler = toolchain.compiler.value();
    QStringList flags{"-O1", "-fPIC", "-shared", languageStandardFlag(environment)};
    if (environment.headers.areThere)
        flags += QStringList{"-DWITH_PYTHON", "-I" + environment.headers.folder};
    // PyPI's torch brings some of the newer libstdc++ functions, and an op takes them from there.
    if (const auto& torch = environment.torch) {
        for (const QString& folder : torch->libraryDirs)
            flags += entriesOf(folder, "libc10.so") + entriesOf(folder, "libtorch_cpu.so");
    }
    if (traits.forWindows)
        flags << "-L" + environment.headers.libraryDir;
    const auto tryWith = [&](const QStringList& more) {
        return tryCompiling("plain.cpp", *this,
                            {compiler.path, more + QStringList{"plain.cpp"} + flags,
                             toolchainVariables(situation, toolchain, context)},
                            {}, context);
    };
    const UsersFlags users = usersFlags(situation, context);
    const Trial trial = tryWith(users.together());
    if (!trial.process.succeeded() && !users.settings.isEmpty() && tryWith({}).process.succeeded())
        return {makeFinding(Cause::CxxToolchainMissingUsersFlags,
                            fact::compiler(compiler.name()) + fact::found(users.settings) +
                                fact::detail(firstError(trial.process)))};
    const QString& output = trial.process.output;
    if (output.contains(environment.headers.folder + '/') && output.contains("pyconfig.h"))
        return {makeFinding(Cause::PythonHeadersMissingLog)};
    if (!trial.process.succeeded())
        return {explainTrial(output, fact::compiler(compiler.name()) +
                                         fact::detail(firstError(trial.process)))};
    const QString version = missingCxxVersion(environment, trial.libraryVersions);
    if (version.isEmpty() || !situation.installs())
        return {};
    return {makeFinding(Cause::LibstdcxxTooOld, fact::version(version))};
}

Findings tryNvcc(const Situation& situation, const Toolchain& toolchain, const Context& context)
{
    const CudaToolkit& toolkit = toolchain.toolkit.value();
    const Compiler& compiler = toolchain.compiler.value();

    const Command command{toolkit.nvcc(),
                          nvccTargetFlags(toolchain)
                              << "-c"
                              << "plain.cu" << languageStandardFlag(situation.environment),
                          toolchainVariables(situation, toolchain, context)};
    const QStringList tools{compiler.cPath, toolkit.root + "/bin/ptxas",
                            toolkit.root + "/bin/cudafe++", toolkit.root + "/bin/fatbinary",
                            toolkit.root + "/nvvm/bin/cicc"};
    // The same trial may have begun ahead, and its result will then be remembered.
    static QMutex oneAtATime;
    const QMutexLocker lock(&oneAtATime);
    // nvcc takes gcc's flags on every system.
    const Trial trial = tryCompiling("plain.cu", gccDialect(), command, tools, context);
    if (trial.process.succeeded())
        return {};
    const auto facts =
        fact::root(toolkit.root) + fact::cuda(toolkit.version) + fact::compiler(compiler.name());
    Finding finding =
        explainFailure(trial.process, Cause::NvccBroken, facts, situation.package).first();
    finding.evidence.number = 0;
    finding.followOns.clear();
    return {finding};
}

QStringList cxxVersionsOf(const QString& binary)
{
    return allCaptured(QString::fromLatin1(readFile(binary)), R"(((?:GLIBCXX|CXXABI)_\d[\d.]+))");
}

QString missingCxxVersion(const Environment& environment, const QStringList& needed)
{
    const QByteArray library = needed.isEmpty() ? QByteArray() : readFile(environment.cxxLibrary);
    for (const QString& version : needed) {
        if (!library.isEmpty() && !library.contains(version.toLatin1() + '\0'))
            return version;
    }
    return {};
}

} // namespace opwright
