#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/tables.h"
#include "dialect.h"
#include "portable.h"

namespace opwright {
namespace {

class PortableDialect : public Dialect {
public:
    PortableDialect()
        : Dialect({.includeVariable = "CPATH",
                   // A header that the thin ones lack must not be found among torch's own.
                   .harmfulVariables = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                        "CCC_OVERRIDE_OPTIONS", "COMPILER_PATH", "LINK", "_LINK_",
                                        "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"},
                   .listsHeaders = true,
                   .forWindows = platform::isWindows(),

                   .compilesKernels = true})
    {
    }

    Findings tryCompiler(const Situation& situation, const Toolchain& toolchain,
                         const Context& context) const override
    {
        return tryPortable(situation.environment, toolchain, context);
    }

    LibraryGaps probeLibraries(const Situation& situation, const Toolchain& toolchain,
                               const Context&) const override
    {
        return gapsForPortable(situation, toolchain);
    }

    QStringList fingerprintOf(const Compiler&, const Variables&, const CancelToken&) const override
    {
        return {portableTable("system")["sha256"].toString()};
    }

    QStringList copiedHeaders(const Environment& environment) const override
    {
        return mapped(entriesBelow(pybind11FolderOf(environment)), &QFileInfo::filePath);
    }

    Findings explainCompile(const Findings& general) const override
    {
        const Finding& first = general.first();
        if (first.is(Cause::DiskFull) || first.is(Cause::OutOfMemory))
            return general;
        // The other causes would blame torch's headers or the user's tools, which had no part in
        // it.
        Finding limit = makeFinding(Cause::PortableLimit, fact::op(first.facts[Fact::Op]) +
                                                              fact::detail(first.evidence.text));
        limit.evidence = first.evidence;
        return {limit};
    }

    Variables variablesFor(const Compiler&, const Environment&, Variables variables,
                           const Host&) const override
    {
        return variables;
    }

    QStringList starterOf(const Toolchain& toolchain, bool) const override
    {
        return {toolchain.compiler.value().path, "clang"};
    }

    QStringList outsideIncludeDirs(const Compiler& compiler,
                                   const Environment& environment) const override
    {
        return {"thin", portableFolderOf(compiler), environment.headers.folder};
    }

    /// The second word says which of its tools is meant. The rest go through a response file.
    QStringList withOutput(const QStringList& command, const QString& output,
                           const QString& folder) const override
    {
        QStringList words = command.mid(2);
        words +=
            command[1] == "lld-link" ? QStringList{"-out:" + output} : QStringList{"-o", output};
        for (QString& word : words)
            word = '"' + word.replace('\\', "\\\\").replace('"', "\\\"") + '"';
        writeFile(folder + '/' + output + ".rsp", words.join('\n').toUtf8());
        return command.mid(0, 2) << '@' + output + ".rsp";
    }
};

} // namespace

QString portableFolderOf(const Compiler& compiler)
{
    return parentOf(parentOf(compiler.path));
}

QStringList portableBaseFlags(const Compiler& compiler)
{
    const QJsonValue system = portableTable("system");
    QStringList flags = stringsOf(portableTable("flags")) + stringsOf(system["flags"]);
    for (const QString& folder : stringsOf(system["headers"]))
        flags << "-isystem" << parentOf(compiler.path) + "/lib/" + folder;
    return flags;
}

QStringList portableCudaFlags(const QStringList& nvccFlags, const Toolchain& toolchain)
{
    const CudaToolkit toolkit = toolchain.toolkit.value_or(CudaToolkit());
    QStringList flags = stringsOf(portableTable("cudaFlags"));
    flags +=
        QStringList{"--cuda-path=" + toolkit.root,
                    // Sources choose their inline assembly by these, which only nvcc defines.
                    "-D__CUDACC_VER_MAJOR__=" + QString::number(toolkit.version.majorVersion()),
                    "-D__CUDACC_VER_MINOR__=" + QString::number(toolkit.version.minorVersion())};
    const bool isFast =
        nvccFlags.contains("--use_fast_math") || nvccFlags.contains("-use_fast_math");
    flags += stringsOf(portableTable(isFast ? "fastMath" : "exactMath"));

    // An op can leave out architectures that are too old for it.
    QStringList targets = allCaptured(nvccFlags.join(' '), R"(-gencode[= ]arch=compute_(\w+))");
    if (targets.isEmpty())
        targets = toolchain.architectureNumbers();
    targets.removeDuplicates();
    for (const QString& number : targets)
        flags << "--offload-arch=sm_" + number;
    // PTX lets GPUs that are newer than all of them run it.
    flags += QStringList{"--no-cuda-include-ptx=all",
                         "--cuda-include-ptx=sm_" + targets.value(targets.size() - 1)};
    return flags + nvccFlags.filter(QRegularExpression("^-[DUI]."));
}

const Dialect& portableDialect()
{
    static const PortableDialect dialect;
    return dialect;
}

} // namespace opwright
