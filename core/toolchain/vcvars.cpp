#include "vcvars.h"

#include "core/base/json_values.h"
#include "core/store/probe_cache.h"
#include "core/store/scratch.h"

#include <QDir>
#include <QStringDecoder>

namespace opwright {
namespace {

QString vcvarsOf(const Compiler& toolset)
{
    return toolset.visualStudio + "/VC/Auxiliary/Build/vcvarsall.bat";
}

/// The script's path goes in a variable, so that cmd never parses it.
QString listingAfter(const Compiler& toolset, Command cmd, const Context& context)
{
    const ScratchFolder scratch(context);
    writeFile(scratch.path("capture.bat"), "@call \"%OPWRIGHT_VCVARS%\" x64 -vcvars_ver=" +
                                               toolset.version.toString().toLatin1() +
                                               "\r\n@set >variables\r\n");
    cmd.arguments = QStringList{"/d", "/u", "/c", ".\\capture.bat"};
    cmd.directory = scratch.path();
    runProgram(cmd, context.cancel);
    return QStringDecoder(QStringDecoder::Utf16LE).decode(readFile(scratch.path("variables")));
}

} // namespace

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

QMap<QString, QString> captureMsvcVariables(const Compiler& toolset, const Context& context)
{
    Command cmd{context.places.programs.first() + "/cmd.exe",
                {},
                withoutMsvcVariables(context.cleanVariables()),
                {},
                120};
    cmd.environment.insert("OPWRIGHT_VCVARS", QDir::toNativeSeparators(vcvarsOf(toolset)));
    cmd.environment.insert("VSCMD_SKIP_SENDTELEMETRY", "1");
    QStringList key = platform::windowsSdks(context.variables)
                      << stampOf({toolset.path, vcvarsOf(toolset)});
    for (const char* name : {"PATH", "INCLUDE", "LIB"})
        key << cmd.environment.value(name);

    QJsonObject changed = rememberedProbe(context, key);
    if (changed.isEmpty()) {
        for (const QString& line : listingAfter(toolset, cmd, context).split("\r\n")) {
            const QString name = line.section('=', 0, 0);
            if (!name.isEmpty() && cmd.environment.value(name) != line.section('=', 1))
                changed[name.toUpper()] = line.section('=', 1);
        }
        // The script's exit status is 0 even when it fails.
        if (versionOf(changed.value("VCTOOLSVERSION").toString()) != toolset.version)
            return {};
        rememberProbe(context, key, changed);
    }
    return pairsOf(changed);
}

} // namespace opwright
