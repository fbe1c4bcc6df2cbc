#include "visual_studio.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/process/python_task.h"
#include "probe_cache.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringDecoder>

namespace opwright {
namespace {

/// The installed header is the truth: the limit moves with the library, not with its number.
Version oldestCudaOf(const QString& folder, const Version& toolset)
{
    const QString stated =
        captured(readFile(folder + "/include/yvals_core.h"), R"(expected CUDA (\d+\.\d+))");
    if (!stated.isEmpty())
        return versionOf(stated);
    for (const QJsonValue row :
         readJson(":/resources/toolchains.json")["oldestCudaForMsvc"].toArray()) {
        if (VersionRange::fromJson(row["msvc"]).contains(toolset))
            return versionOf(row["cuda"].toString());
    }
    return {};
}

QString vcvarsOf(const Compiler& toolset)
{
    return toolset.visualStudio + "/VC/Auxiliary/Build/vcvarsall.bat";
}

/// The script's path goes in a variable, so that cmd never parses it.
QString listingAfter(const Compiler& toolset, Command cmd, const CancelToken& cancel)
{
    const ScratchFolder scratch;
    writeFile(scratch.path("capture.bat"), "@call \"%OPWRIGHT_VCVARS%\" x64 -vcvars_ver=" +
                                               toolset.version.toString().toLatin1() +
                                               "\r\n@set >variables\r\n");
    cmd.arguments = QStringList{"/d", "/u", "/c", ".\\capture.bat"};
    cmd.directory = scratch.path();
    runProgram(cmd, cancel);
    return QStringDecoder(QStringDecoder::Utf16LE).decode(readFile(scratch.path("variables")));
}

} // namespace

std::optional<Compiler> inspectMsvc(const QString& path)
{
    static const QRegularExpression layout(R"(^((.+)/VC/Tools/MSVC/(\d+\.\d+\.\d+))(?:/|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    const auto match = layout.match(absolutePath(path));
    const QString cl = match.captured(1) + "/bin/Hostx64/x64/cl.exe";
    if (!match.hasMatch() || !QFileInfo::exists(cl))
        return std::nullopt;
    const Version version = versionOf(match.captured(3));
    return Compiler{
        cl, cl, "msvc", version, match.captured(2), oldestCudaOf(match.captured(1), version)};
}

QList<Compiler> findMsvcToolsets(const CancelToken& cancel)
{
    if (!isProgram(platform::vswherePath()))
        return {};
    const Command vswhere{
        .program = platform::vswherePath(),
        .arguments = {"-products", "*", "-prerelease", "-format", "json", "-utf8"},
        .timeoutSeconds = 30};
    QList<Compiler> toolsets;
    for (const QJsonValue installation :
         QJsonDocument::fromJson(runProgram(vswhere, cancel).output.toUtf8()).array()) {
        for (const QString& folder :
             entriesOf(installation["installationPath"].toString() + "/VC/Tools/MSVC")) {
            if (const auto toolset = inspectMsvc(folder))
                toolsets << *toolset;
        }
    }
    std::stable_sort(toolsets.begin(), toolsets.end(),
                     [](const Compiler& a, const Compiler& b) { return b.version < a.version; });
    return toolsets;
}

Variables withoutMsvcVariables(Variables variables)
{
    static const QRegularExpression ofPrompt(
        R"(^(_*VSCMD_.*|V[CS](INSTALLDIR|Tools.*|IDE.*)|VisualStudioVersion|(EXTERNAL_)?INCLUDE|LIB(PATH)?|WindowsSDK.*|UCRTVersion|DevEnvDir)$)",
        QRegularExpression::CaseInsensitiveOption);
    if (!variables.contains("VCINSTALLDIR"))
        return variables;
    const QString pathBefore = variables.value("__VSCMD_PREINIT_PATH", variables.value("PATH"));
    for (const QString& name : variables.keys().filter(ofPrompt))
        variables.remove(name);
    variables.insert("PATH", pathBefore);
    return variables;
}

QMap<QString, QString> captureMsvcVariables(const Compiler& toolset, const CancelToken& cancel)
{
    Command cmd{platform::standardProgramFolders().first() + "/cmd.exe",
                {},
                withoutMsvcVariables(cleanEnvironment()),
                {},
                120};
    cmd.environment.insert("OPWRIGHT_VCVARS", QDir::toNativeSeparators(vcvarsOf(toolset)));
    cmd.environment.insert("VSCMD_SKIP_SENDTELEMETRY", "1");
    QStringList key = platform::windowsSdks()
                      << fileStamp(toolset.path) << fileStamp(vcvarsOf(toolset));
    for (const char* name : {"PATH", "INCLUDE", "LIB"})
        key << cmd.environment.value(name);

    QJsonObject changed = rememberedProbe(key);
    if (changed.isEmpty()) {
        for (const QString& line : listingAfter(toolset, cmd, cancel).split("\r\n")) {
            const QString name = line.section('=', 0, 0);
            if (!name.isEmpty() && cmd.environment.value(name) != line.section('=', 1))
                changed[name.toUpper()] = line.section('=', 1);
        }
        // The script's exit status is 0 even when it fails.
        if (versionOf(changed.value("VCTOOLSVERSION").toString()) != toolset.version)
            return {};
        rememberProbe(key, changed);
    }
    QMap<QString, QString> variables;
    for (const QString& name : changed.keys())
        variables[name] = changed.value(name).toString();
    return variables;
}

} // namespace opwright
