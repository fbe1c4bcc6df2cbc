#include "toolchain_trial.h"

#include "core/common/files.h"
#include "core/common/parallel.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/diagnose.h"
#include "core/discovery/probe_cache.h"
#include "core/discovery/visual_studio.h"
#include "library_probes.h"
#include "msvc_dialect.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>
#include <QStandardPaths>

namespace opwright {
namespace {

struct Trial {
    QString failure;
    QStringList libraryVersions; ///< Those of libstdc++ that the result needs.
};

QString stampOfFiles(const QStringList& paths)
{
    QStringList stamps;
    for (const QString& path : paths) {
        const QDateTime changed = QFileInfo(path).fileTime(QFile::FileMetadataChangeTime);
        stamps << (changed.isValid() ? QString::number(changed.toMSecsSinceEpoch()) : QString());
    }
    return hashOf(stamps);
}

QStringList matchesIn(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const auto& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured();
    found.removeDuplicates();
    return found;
}

/// `tools` are the programs that the command starts in turn.
Trial tryCompiling(const QString& sample, Command command, QStringList tools,
                   const CancelToken& cancel)
{
    const QByteArray code = readFile(":/ops/canary/" + sample);
    QStringList key = QStringList{sha256(code), command.program} + command.arguments;
    for (const char* name :
         {"PATH", "CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "COMPILER_PATH",
          "GCC_EXEC_PREFIX", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "INCLUDE", "LIB"})
        key << command.environment.value(name);
    const QJsonObject known = rememberedProbe(key);
    if (known["stamp"] == stampOfFiles(stringsOf(known["files"])))
        return {{}, stringsOf(known["versions"])};

    const ScratchFolder scratch;
    writeFile(scratch.path(sample), code);
    command.arguments.prepend(sample);
    command.arguments += QStringList{"-o", "result"};
    if (command.program.endsWith("/cl.exe"))
        command.arguments = clArgumentsFor(command.arguments);
    else
        command.arguments += QStringList{"-MD", "-MF", "used"};
    command.directory = scratch.path();
    command.timeoutSeconds = 120;
    command.environment.insert("TMPDIR", ".");
    command.environment.insert("LANGUAGE", "en");
    const Outcome outcome = runProgram(command, cancel);
    if (!outcome.succeeded())
        return {outcome.output.isEmpty() ? outcome.describe() : outcome.output};

    const QStringList path = command.environment.value("PATH").split(QDir::listSeparator());
    tools << command.program << QStandardPaths::findExecutable("as", path)
          << QStandardPaths::findExecutable("ld", path);
    QStringList files = tools + prerequisitesIn(readFile(scratch.path("used")));
    files.removeAll(sample);
    const QStringList versions = cxxVersionsOf(scratch.path("result"));
    rememberProbe(key, {{"files", QJsonArray::fromStringList(files)},
                        {"stamp", stampOfFiles(files)},
                        {"versions", QJsonArray::fromStringList(versions)}});
    return {{}, versions};
}

Findings tryCompiler(const Situation& situation, const Toolchain& toolchain,
                     const CancelToken& cancel)
{
    const Environment& environment = situation.environment;
    if (!toolchain.compiler || hasError(toolchain.findings))
        return {};
    if (toolchain.usesMsvc() && toolchain.compiler->variables.isEmpty())
        return {makeFinding("msvc-not-found/broken",
                            {{"compiler", toolchain.compiler->name()},
                             {"detail", Text::tr("its vcvarsall.bat does not set it up")}})};
    QStringList flags = usersFlags({"CPPFLAGS", "CXXFLAGS", "LDFLAGS"});
    flags << "-O1"
          << "-fPIC"
          << "-shared" << languageStandardFlag(environment);
    if (environment.hasHeaders)
        flags << "-DWITH_PYTHON"
              << "-I" + environment.includeDir;
    // PyPI's torch brings some of the newer libstdc++ functions, and an op takes them from there.
    for (const QString& folder : environment.torch ? environment.torch->libraryDirs : QStringList())
        flags += entriesOf(folder, "libc10.so") + entriesOf(folder, "libtorch_cpu.so");
    if (toolchain.usesMsvc())
        flags << "-L" + environment.linkLibraryDir;
    const Command command{toolchain.compiler->path, flags,
                          toolchainEnvironment(environment, toolchain)};
    const Trial trial = tryCompiling("plain.cpp", command, {}, cancel);
    Facts facts{{"compiler", toolchain.compiler->name()}, {"detail", firstError(trial.failure)}};
    if (trial.failure.contains(environment.includeDir + '/') &&
        trial.failure.contains("pyconfig.h"))
        return {makeFinding("python-headers-missing/log")};
    if (!trial.failure.isEmpty() && toolchain.usesMsvc())
        return {makeFinding(recognise(trial.failure).value(0, {.key = "msvc-not-found/broken"}).key,
                            facts)};
    if (!trial.failure.isEmpty())
        return {makeFinding("cxx-toolchain-missing/broken", facts)};
    facts["version"] = missingCxxVersion(environment, trial.libraryVersions);
    if (facts["version"].isEmpty() || situation.choices.goal != Goal::Install)
        return {};
    return {makeFinding("libstdcxx-too-old", facts)};
}

Findings tryNvcc(const Situation& situation, const Toolchain& toolchain, const CancelToken& cancel)
{
    if (!toolchain.toolkit || !toolchain.compiler ||
        hasError(toolchain.findings + toolchain.cudaFindings + toolchain.nvccFindings))
        return {};
    const CudaToolkit& toolkit = *toolchain.toolkit;
    Toolchain newestOnly = toolchain;
    newestOnly.architectures = toolchain.architectures.mid(toolchain.architectures.size() - 1);
    const Command command{toolkit.nvcc(),
                          nvccTargetFlags(newestOnly)
                              << "-c" << languageStandardFlag(situation.environment),
                          toolchainEnvironment(situation.environment, toolchain)};
    const QStringList tools{toolchain.compiler->cPath, toolkit.root + "/bin/ptxas",
                            toolkit.root + "/bin/cudafe++", toolkit.root + "/bin/fatbinary",
                            toolkit.root + "/nvvm/bin/cicc"};
    const Trial trial = tryCompiling("plain.cu", command, tools, cancel);
    if (trial.failure.isEmpty())
        return {};
    const Facts facts{{"root", toolkit.root},
                      {"cuda", toolkit.version.toString()},
                      {"compiler", toolchain.compiler->name()},
                      {"detail", firstError(trial.failure)}};
    Finding finding = explainFailure(trial.failure, "nvcc-broken", facts).first();
    finding.evidence.number = 0;
    finding.followOns.clear();
    return {finding};
}

} // namespace

QStringList cxxVersionsOf(const QString& binary)
{
    return matchesIn(QString::fromLatin1(readFile(binary)), R"((?:GLIBCXX|CXXABI)_\d[\d.]+)");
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

QString languageStandardFlag(const Environment& environment)
{
    return isOlder(environment.torchVersion(), Version(2, 12)) ? "-std=c++17" : "-std=c++20";
}

QStringList nvccTargetFlags(const Toolchain& toolchain)
{
    QStringList flags{"-ccbin", toolchain.compiler.value_or(Compiler()).cPath};
    if (toolchain.usesMsvc())
        flags << "--use-local-env";
    for (QString number : toolchain.architectures) {
        number.remove('.').remove("+PTX");
        flags << QString("-gencode=arch=compute_%1,code=[sm_%1,compute_%1]").arg(number);
    }
    return flags;
}

QStringList usersFlags(const QStringList& variables)
{
    QStringList flags;
    // On Windows it adds none.
    for (const QString& name : platform::isWindows() ? QStringList() : variables)
        flags += QProcess::splitCommand(qEnvironmentVariable(name.toUtf8()));
    return flags;
}

Toolchain chooseWorkingToolchain(const Situation& situation, const CancelToken& cancel)
{
    Toolchain toolchain = chooseToolchain(situation);
    if (toolchain.compiler && toolchain.compiler->isMsvc())
        toolchain.compiler->variables = captureMsvcVariables(*toolchain.compiler, cancel);
    auto nvccTrial = startInParallel([&] { return tryNvcc(situation, toolchain, cancel); });
    const Findings ofCompiler = tryCompiler(situation, toolchain, cancel);
    const Findings ofNvcc = nvccTrial.get();
    if (ofCompiler.isEmpty() && ofNvcc.isEmpty())
        return toolchain;

    Situation without = situation;
    const QString compiler = toolchain.compiler.value_or(Compiler()).path;
    const QString toolkit = toolchain.toolkit.value_or(CudaToolkit()).root;
    const bool compilerFailed = !ofCompiler.isEmpty();
    const qsizetype removed = compilerFailed
                                  ? without.machine.compilers.removeIf(
                                        [&](const Compiler& each) { return each.path == compiler; })
                                  : without.machine.toolkits.removeIf([&](const CudaToolkit& each) {
                                        return each.root == toolkit;
                                    });
    if (removed > 0) {
        Toolchain other = chooseWorkingToolchain(without, cancel);
        if (!hasError(compilerFailed ? other.findings
                                     : other.findings + other.cudaFindings + other.nvccFindings)) {
            other.reasons << Text::tr("%1 was passed over, as it failed a trial.")
                                 .arg(compilerFailed ? compiler : toolkit);
            return other;
        }
    }
    toolchain.reasons.removeIf([&](const QString& reason) {
        return reason.contains(compilerFailed ? toolchain.compiler.value_or(Compiler()).name()
                                              : toolkit);
    });
    if (compilerFailed)
        toolchain.findings += ofCompiler;
    else
        toolchain.nvccFindings += ofNvcc;
    return toolchain;
}

} // namespace opwright
