#include "compilers.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "probe_cache.h"
#include "visual_studio.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace opwright {
namespace {

/// The program beside `path` whose name has `to` in place of `from`; empty if there is none.
QString sibling(const QString& path, const QString& from, const QString& to)
{
    const QRegularExpression part("(?<=^|-)" + QRegularExpression::escape(from) + "(?=$|-)");
    const QString other = parentOf(path) + '/' + QFileInfo(path).fileName().replace(part, to);
    return other != path && isProgram(other) ? other : QString();
}

Version macroVersion(const QString& macros, const QStringList& names)
{
    QList<int> parts;
    for (const QString& name : names)
        parts << captured(macros, "^#define " + name + " (\\d+)").toInt();
    return Version(parts);
}

} // namespace

std::optional<Compiler> inspectCompiler(const QString& program, const CancelToken& cancel)
{
    const QString path = findProgram(program);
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
        askProgram(compiler.path, {"-dM", "-E", "-x", "c++", "-"}, cancel).output;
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

QList<Compiler> findCompilers(const Environment& environment, const CancelToken& cancel)
{
    if (platform::isWindows())
        return findMsvcToolsets(cancel);
    static const QRegularExpression driver(R"(/(\w+-conda[\w-]+-)?(g|clang)\+\+(-[\d.]+)?$)");
    QStringList folders = searchPath() + platform::standardProgramFolders();
    for (const QString& toolset : entriesOf("/opt/rh"))
        folders << toolset + "/root/usr/bin";
    folders << environment.scriptsDir;
    if (!environment.condaPrefix.isEmpty())
        folders << environment.condaPrefix + "/bin";
    for (const QString& folder : ownTools("gcc-*"))
        folders << folder + "/bin";

    QStringList programs{qEnvironmentVariable("CXX")};
    QSet<QString> seen{QString()};
    for (const QString& folder : folders) {
        const QString real = folder.isEmpty() ? folder : QFileInfo(folder).canonicalFilePath();
        if (!seen.contains(real))
            programs += entriesOf(folder, "*++*").filter(driver);
        seen << real;
    }

    QList<Compiler> compilers;
    for (const QString& program : programs) {
        const QString path = findProgram(program);
        const QString real = path.isEmpty() ? path : QFileInfo(path).canonicalFilePath();
        // ccache poses as every compiler; the real ones are further along PATH.
        if (seen.contains(real) || real.endsWith("ccache"))
            continue;
        seen << real;
        if (const auto compiler = inspectCompiler(path, cancel))
            compilers << *compiler;
    }
    return compilers;
}

} // namespace opwright
