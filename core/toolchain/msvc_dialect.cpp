#include "core/diagnosis/diagnosis.h"
#include "dialect.h"
#include "vcvars.h"

#include <QDir>
#include <QStringEncoder>

namespace opwright {
namespace {

bool isForLinker(const QString& flag)
{
    static const QRegularExpression linking(R"(^(-[lL]|-Wl,|-shared$))");
    return linking.match(flag).hasMatch();
}

QString quotedIfNeeded(const QString& word, const QString& escaped)
{
    static const QRegularExpression plain(R"(\A[^\s"']+\z)");
    return plain.match(word).hasMatch() ? word : '"' + escaped + '"';
}

QStringList clFlags(const QStringList& flags)
{
    static const QRegularExpression gccOnly(R"(^(-W|-f|-m(arch|cpu|tune)=|-pthread$|/arch:))");
    static const QRegularExpression standard(R"(^[-/]std[=:](?:c|gnu)\+\+(\d+)$)");
    static const QMap<QString, QStringList> equivalents{
        {"-O3", {"/O2"}},
        {"-g", {"/Z7"}},
        {"-fopenmp", {"/openmp"}},
        {"-D__AVX256__", {"-D__AVX256__", "/arch:AVX2"}},
        {"-D__AVX512__", {"-D__AVX512__", "/arch:AVX512"}}};
    QStringList result;
    QString newestStandard;
    for (const QString& flag : flags) {
        if (const auto match = standard.match(flag); match.hasMatch())
            newestStandard = std::max(newestStandard, match.captured(1));
        else if (equivalents.contains(flag))
            result += equivalents[flag];
        else if (!isForLinker(flag) && !gccOnly.match(flag).hasMatch())
            result << flag;
    }
    return newestStandard.isEmpty() ? result : result << "/std:c++" + newestStandard;
}

QStringList linkerFlags(const QStringList& flags)
{
    QStringList result;
    for (const QString& flag : flags) {
        if (flag.startsWith("-L"))
            result << "/LIBPATH:" + flag.mid(2);
        else if (flag.startsWith("-l"))
            result << flag.mid(2) + ".lib";
        else if (flag == "-shared")
            result << "/DLL";
        else if (!flag.startsWith("-W") && !flag.startsWith("-f"))
            result << flag;
    }
    return result;
}

/// The words as cl and link read them from a file.
QByteArray msvcResponseFile(const QStringList& words)
{
    QStringList quoted;
    for (const QString& word : words) {
        QString escaped;
        qsizetype slashes = 0;
        for (const QChar character : word) {
            if (character == '"')
                escaped += QString(slashes + 1, '\\');
            slashes = character == '\\' ? slashes + 1 : 0;
            escaped += character;
        }
        quoted << quotedIfNeeded(word, escaped + QString(slashes, '\\'));
    }
    // UTF-16, as the other encoding that they read is the system's code page.
    return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)
        .encode(quoted.join(' '));
}

QByteArray nvccOptionsFile(const QStringList& words)
{
    QStringList quoted;
    for (QString word : words) {
        // nvcc reads a backslash as an escape.
        word.replace('\\', '/');
        quoted << quotedIfNeeded(word, QString(word).replace('"', "\\\""));
    }
    return quoted.join(' ').toUtf8();
}

class MsvcDialect : public Dialect {
public:
    MsvcDialect()
        : Dialect({.includeVariable = "INCLUDE",
                   .steeringVariables = {"INCLUDE", "CL", "_CL_"},
                   .moduleFlags = {"/nologo", "/MD", "/EHsc"},
                   .nvccFlags = {"--use-local-env"},
                   .forWindows = true})
    {
    }

    Findings setUp(Compiler& compiler, const Context& context) const override
    {
        compiler.variables = captureMsvcVariables(compiler, context);
        if (!compiler.variables.isEmpty())
            return {};
        return {makeFinding(Cause::MsvcNotFoundBroken, fact::compiler(compiler.name()) +
                                                           fact::detail(say(Say::VcvarsFailed)))};
    }

    Variables variablesFor(const Compiler& compiler, const Environment&, Variables variables,
                           const Host&) const override
    {
        variables = withoutMsvcVariables(variables);
        variables.insert(compiler.variables);
        variables.remove("CC");
        variables.remove("CXX");
        // Otherwise setuptools picks the newest Visual Studio itself.
        variables.insert("DISTUTILS_USE_SDK", "1");
        // English messages, where that language is installed.
        variables.insert("VSLANG", "1033");
        return variables;
    }

    QString linkerOf(const Compiler& compiler) const override
    {
        return parentOf(compiler.path) + "/link.exe";
    }

    QStringList outsideIncludeDirs(const Compiler& compiler,
                                   const Environment& environment) const override
    {
        // setuptools passes the system's folders as flags, and Python's in two spellings.
        QStringList folders{environment.headers.folder,
                            parentOf(environment.headers.folder) + "/Include",
                            parentOf(environment.headers.folder) + "/include"};
        for (const QString& folder :
             compiler.variables.value("INCLUDE").split(';', Qt::SkipEmptyParts))
            folders << QDir::cleanPath(folder);
        return folders + environment.torch.value_or(TorchBuild()).includeDirs;
    }

    QStringList compileFlags(const QStringList& flags) const override
    {
        QStringList own = clFlags(flags);
        own.removeAll("/W3");
        return own;
    }

    QStringList linkFlags(const QStringList& flags, bool debugInfo) const override
    {
        return debugInfo ? linkerFlags(flags) << "/DEBUG" : linkerFlags(flags);
    }

    QStringList oneStepArguments(const QStringList& arguments) const override
    {
        QStringList compiling = arguments;

        if (const qsizetype output = compiling.indexOf("-o"); output >= 0)
            compiling.replace(output, "/Fe" + compiling.takeAt(output + 1));
        return traits.moduleFlags + clFlags(compiling)
               << "/link" << linkerFlags(filtered(arguments, isForLinker));
    }

    /// Through a response file, as a command has room for few arguments.
    QStringList withOutput(const QStringList& command, const QString& output,
                           const QString& folder) const override
    {
        const QString& program = command.first();
        const QString file = output + ".rsp";
        QStringList words = command.mid(1);
        if (program.endsWith("nvcc.exe")) {
            writeFile(folder + '/' + file, nvccOptionsFile(words << "-o" << output));
            return {program, "--options-file", file};
        }
        words << (program.endsWith("link.exe") ? "/OUT:" : "/Fo") + output;
        writeFile(folder + '/' + file, msvcResponseFile(words));
        return {program, '@' + file};
    }

    Finding explainTrial(const QString& output,
                         const Known<Fact::Compiler, Fact::Detail>& facts) const override
    {
        const Findings known = recognise(output, {});
        return known.isEmpty() ? makeFinding(Cause::MsvcNotFoundBroken, facts)
                               : findingFromData(known.first().cause, facts);
    }
};

} // namespace

const Dialect& msvcDialect()
{
    static const MsvcDialect dialect;
    return dialect;
}

} // namespace opwright
