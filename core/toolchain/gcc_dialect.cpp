#include "core/base/files.h"
#include "dialect.h"

namespace opwright {
namespace {

/// Debian's pyconfig.h includes one from /usr/include, which conda's compilers do not search.
QString folderWithPythonConfig(const Environment& environment, const Compiler& compiler,
                               const Host& host)
{
    const QString name = QFileInfo(environment.includeDir).fileName();
    if (!compiler.path.contains("-conda") || parentOf(environment.includeDir) != "/usr/include")
        return {};
    QString folder = host.cachePath("links/" + name);
    for (const QString& system : entriesOf("/usr/include", "*-linux-gnu")) {
        const QString copy = folder + '/' + QFileInfo(system).fileName();
        makeFolder(copy);
        QFile::link(system + '/' + name, copy + '/' + name);
    }
    return folder;
}

class GccDialect : public Dialect {
public:
    GccDialect()
        : Dialect({.includeVariable = "CPATH",
                   .steeringVariables = {"CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX",
                                         "COMPILER_PATH"},
                   .moduleFlags = {"-fPIC"},
                   .listsHeaders = true})
    {
    }

    Findings setUp(Compiler&, const Context&) const override { return {}; }
    QString linkerOf(const Compiler& compiler) const override { return compiler.path; }
    QStringList outsideIncludeDirs(const Compiler&, const Environment&) const override
    {
        return {"/usr/include"};
    }
    QStringList compileFlags(const QStringList& flags) const override { return flags; }
    QStringList linkFlags(const QStringList& flags, bool) const override { return flags; }
    QStringList oneStepArguments(const QStringList& arguments) const override { return arguments; }

    Variables variablesFor(const Compiler& compiler, const Environment& environment,
                           const Context& context) const override
    {
        Variables variables = context.cleanVariables();
        // torch hands CC to nvcc as its host compiler.
        variables.insert({{"CC", compiler.cPath}, {"CXX", compiler.path}});
        variables.prependPaths("CPATH", {folderWithPythonConfig(environment, compiler, context)});
        return variables;
    }

    QStringList withOutput(const QStringList& command, const QString& output,
                           const QString&) const override
    {
        return command + QStringList{"-o", output};
    }

    Finding explainTrial(const QString&,
                         const Known<Fact::Compiler, Fact::Detail>& facts) const override
    {
        return makeFinding(Cause::CxxToolchainMissingBroken, facts);
    }
};

} // namespace

const Dialect& gccDialect()
{
    static const GccDialect dialect;
    return dialect;
}

} // namespace opwright
