#pragma once

#include "core/base/host.h"
#include "core/model/assessment.h"

namespace opwright {

/// How one family of compilers is spoken to. Packages and Opwright's own trials write gcc's flags,
/// and a dialect gives its compiler's for them. A new family is one more of these in `dialectOf`.
class Dialect {
public:
    struct Traits {
        QString includeVariable;       ///< Adds folders to the search for headers.
        QStringList steeringVariables; ///< Change what a command compiles.
        QStringList moduleFlags;       ///< For code that goes into a Python module.
        QStringList nvccFlags;         ///< For when it is nvcc's host compiler.
        QStringList harmfulVariables;  ///< Whoever has set these, it must not see them.
        bool listsHeaders = false;     ///< With -MD.
        /// The compiler makes DLLs, which are linked with Python's library.
        bool forWindows = false;
        /// The compiler has a search path of its own, which -v lists.
        bool searchesFolders = false;
        bool compilesKernels = false; ///< The compiler needs no nvcc for kernels.
    };

    explicit Dialect(Traits own) : traits(std::move(own)) {}
    virtual ~Dialect() = default;
    Q_DISABLE_COPY_MOVE(Dialect)

    /// Why the compiler cannot build a small file, and which of the package's needs it cannot meet.
    virtual Findings tryCompiler(const Situation&, const Toolchain&, const Context&) const;
    virtual LibraryGaps probeLibraries(const Situation&, const Toolchain&, const Context&) const;
    /// Changes whenever the compiler does, also behind a wrapper script.
    virtual QStringList fingerprintOf(const Compiler& compiler, const Variables& variables,
                                      const CancelToken& cancel) const
    {
        return {runProgram({compiler.path, {"--version"}, variables, {}, 60}, cancel).output,
                sha256OfFile(compiler.path)};
    }
    /// The files of which the compiler reads only copies, and so does not list.
    virtual QStringList copiedHeaders(const Environment&) const { return {}; }
    /// What a failed compile means with this compiler, given the causes that its output shows.
    virtual Findings explainCompile(const Findings& general) const { return general; }
    /// Adds what the compiler needs before it can be started. Returns why that failed.
    virtual Findings setUp(Compiler&, const Context&) const { return {}; }
    /// `variables`, with those that lead build tools to this compiler.
    virtual Variables variablesFor(const Compiler& compiler, const Environment& environment,
                                   Variables variables, const Host& host) const = 0;
    /// The first words of a compile.
    virtual QStringList starterOf(const Toolchain& toolchain, bool isCuda) const
    {
        return {isCuda ? toolchain.toolkit.value().nvcc() : toolchain.compiler.value().path};
    }
    virtual QString linkerOf(const Compiler& compiler) const { return compiler.path; }
    /// The compiler's own spellings of the folders whose headers are the system's, Python's or
    /// torch's.
    virtual QStringList outsideIncludeDirs(const Compiler& compiler,
                                           const Environment& environment) const = 0;

    // Flags that are the compiler's own already are kept.
    virtual QStringList compileFlags(const QStringList& flags) const { return flags; }
    virtual QStringList linkFlags(const QStringList& flags, bool /*debugInfo*/) const
    {
        return flags;
    }
    /// For one run that compiles and links.
    virtual QStringList oneStepArguments(const QStringList& arguments) const { return arguments; }
    /// The words that make `command` write `output`. They run in `folder`, where it may write a
    /// file.
    virtual QStringList withOutput(const QStringList& command, const QString& output,
                                   const QString& folder) const = 0;

    /// Why it could not build a small library. `facts` name it and its first error.
    virtual Finding explainTrial(const QString& /*output*/,
                                 const Known<Fact::Compiler, Fact::Detail>& facts) const
    {
        return makeFinding(Cause::CxxToolchainMissingBroken, facts);
    }

    const Traits traits;
};

const Dialect& gccDialect(); ///< clang speaks it too.
const Dialect& msvcDialect();
const Dialect& portableDialect();

inline const Dialect& dialectOf(const Toolchain& toolchain)
{
    if (toolchain.compiler && toolchain.compiler->isPortable())
        return portableDialect();
    return toolchain.compiler && toolchain.compiler->isMsvc() ? msvcDialect() : gccDialect();
}

} // namespace opwright
