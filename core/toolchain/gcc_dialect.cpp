#include "commands.h"
#include "dialect.h"

namespace opwright {
namespace {

class GccDialect : public Dialect {
public:
    GccDialect()
        : Dialect({.includeVariable = "CPATH",
                   .steeringVariables = {"CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX",
                                         "COMPILER_PATH"},
                   .moduleFlags = {"-fPIC"},
                   .listsHeaders = true,
                   .searchesFolders = true})
    {
    }

    QStringList outsideIncludeDirs(const Compiler&, const Environment&) const override
    {
        return {"/usr/include"};
    }

    Variables variablesFor(const Compiler& compiler, const Environment& environment,
                           Variables variables, const Host& host) const override
    {
        // torch hands CC to nvcc as its host compiler.
        variables.insert({{"CC", compiler.cPath}, {"CXX", compiler.path}});
        if (compiler.path.contains("-conda"))
            variables.prependPaths("CPATH", {folderWithPythonConfig(environment, host)});
        return variables;
    }

    QStringList withOutput(const QStringList& command, const QString& output,
                           const QString&) const override
    {
        return command + QStringList{"-o", output};
    }
};

} // namespace

const Dialect& gccDialect()
{
    static const GccDialect dialect;
    return dialect;
}

} // namespace opwright
