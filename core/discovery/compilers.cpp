#include "compilers.h"

#include "core/formats/tables.h"
#include "core/model/failure.h"
#include "core/store/own_tools.h"
#include "core/store/probe_cache.h"
#include "visual_studio.h"

#include <QSysInfo>

namespace opwright {
namespace {

/// The program beside `path` whose name has `to` in place of `from`; empty if there is none.
QString sibling(const QString& path, const QString& from, const QString& to)
{
    QStringList parts = fileNameOf(path).split('-');
    std::ranges::replace(parts, from, to);
    const QString other = parentOf(path) + '/' + parts.join('-');
    return other != path && isProgram(other) ? other : QString();
}

Version macroVersion(const QString& macros, const QStringList& names)
{
    return Version(mapped(names, [&](const QString& name) {
        return macros.section("#define " + name + ' ', 1, 1).section('\n', 0, 0).toInt();
    }));
}

} // namespace

std::optional<Compiler> portableCompiler(const Host& host)
{
    if (QSysInfo::currentCpuArchitecture() != "x86_64")
        return std::nullopt;
    const QString name = "portable-" + portableTable("release").toString();
    const QString path = platform::programFile(host.toolsFolder() + '/' + name + "/ziglang/zig");
    Compiler compiler{path, path, portableName, versionOf(portableTable("clang").toString())};
    // A virus scanner may have taken the program away.
    if (!isProgram(path) || ownTools(host, name).isEmpty())
        compiler.downloadBytes = portableTable("system")["bytes"].toInteger();
    return compiler;
}

std::optional<Compiler> inspectCompiler(const QString& program, const Context& context)
{
    const QString path = context.findProgram(program);
    if (platform::isWindows())
        return inspectMsvc(path);
    if (!isProgram(path))
        return std::nullopt;
    Compiler compiler{path, path};
    for (const auto& [c, cxx] : {std::pair("gcc", "g++"), {"clang", "clang++"}, {"cc", "c++"}}) {
        if (const QString other = sibling(path, cxx, c); !other.isEmpty())
            compiler.cPath = other;
        if (const QString other = sibling(path, c, cxx); !other.isEmpty())
            compiler.path = other;
    }
    const QString macros =
        askProgram(compiler.path, {"-dM", "-E", "-x", "c++", "-"}, context).output;
    if (macros.contains("#define __clang__ ")) {
        compiler.family = "clang";
        compiler.version =
            macroVersion(macros, {"__clang_major__", "__clang_minor__", "__clang_patchlevel__"});
    } else if (macros.contains("#define __GNUG__ ")) {
        compiler.family = "gcc";
        compiler.version =
            macroVersion(macros, {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"});
    } else {
        return std::nullopt;
    }
    return compiler;
}

QString lastingNameOf(const QString& compiler, const Host& host)
{
    const auto portable = portableCompiler(host);
    return portable && absolutePath(compiler) == portable->path ? portableName : compiler;
}

Compiler chosenCompiler(const QString& name, const Context& context)
{
    if (const auto found =
            name == portableName ? portableCompiler(context) : inspectCompiler(name, context))
        return *found;
    if (name == portableName)
        throw badInput(Cause::PortableUnsuitableProcessor);
    throw platform::isWindows() ? badInput(Cause::MsvcNotFoundChosen, fact::path(name))
                                : badInput(Cause::WrongHostCompilerChosen, fact::path(name));
}

QList<Compiler> findCompilers(const Environment& environment, const Context& context)
{
    if (platform::isWindows())
        return findMsvcToolsets(context);
    static const QRegularExpression driver(R"(/(\w+-conda[\w-]+-)?(g|clang)\+\+(-[\d.]+)?$)");
    QStringList folders = context.searchPath() + context.places.programs;
    for (const QString& toolset : entriesOf("/opt/rh"))
        folders << toolset + "/root/usr/bin";
    folders << environment.scriptsDir;
    if (!environment.base.condaPrefix.isEmpty())
        folders << environment.base.condaPrefix + "/bin";
    for (const QString& folder : ownTools(context, "gcc-*"))
        folders << folder + "/bin";

    QStringList programs{context.findProgram(context.variable("CXX"))};
    for (const QString& folder : distinctPaths(folders))
        programs += entriesOf(folder, "*++*").filter(driver);
    QList<Compiler> compilers;
    for (const QString& path : distinctPaths(programs)) {
        // ccache poses as every compiler; the real ones are further along PATH.
        if (QFileInfo(path).canonicalFilePath().endsWith("ccache"))
            continue;
        if (const auto compiler = inspectCompiler(path, context))
            compilers << *compiler;
    }
    return compilers;
}

} // namespace opwright
