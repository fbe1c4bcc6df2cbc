#include "visual_studio.h"

#include "core/base/text.h"
#include "core/formats/tables.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace opwright {
namespace {

/// The installed header is the truth: the limit moves with the library, not with its number.
Version oldestCudaOf(const QString& folder, const Version& toolset)
{
    const QString stated =
        captured(readFile(folder + "/include/yvals_core.h"), R"(expected CUDA (\d+\.\d+))");
    if (!stated.isEmpty())
        return versionOf(stated);
    for (const QJsonValue row : toolchainTable("oldestCudaForMsvc").toArray()) {
        if (VersionRange::fromJson(row["msvc"]).contains(toolset))
            return versionOf(row["cuda"].toString());
    }
    return {};
}

} // namespace

std::optional<Compiler> inspectMsvc(const QString& path)
{
    static const QRegularExpression layout(R"(^((.+)/VC/Tools/MSVC/(\d+\.\d+\.\d+))(?:/|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    const auto match = layout.match(absolutePath(path));
    const QString cl = match.captured(1) + "/bin/Hostx64/x64/cl.exe";
    if (!match.hasMatch() || !pathExists(cl))
        return std::nullopt;
    const Version version = versionOf(match.captured(3));
    return Compiler{
        cl, cl, "msvc", version, match.captured(2), oldestCudaOf(match.captured(1), version)};
}

QList<Compiler> findMsvcToolsets(const Context& context)
{
    if (!isProgram(context.places.vswhere))
        return {};
    const Command vswhere{
        .program = context.places.vswhere,
        .arguments = {"-products", "*", "-prerelease", "-format", "json", "-utf8"},
        .environment = context.variables,
        .timeoutSeconds = 30};
    QList<Compiler> toolsets;
    for (const QJsonValue installation :
         QJsonDocument::fromJson(runProgram(vswhere, context.cancel).output.toUtf8()).array()) {
        for (const QString& folder :
             entriesOf(installation["installationPath"].toString() + "/VC/Tools/MSVC")) {
            if (const auto toolset = inspectMsvc(folder))
                toolsets << *toolset;
        }
    }
    std::ranges::stable_sort(toolsets, std::greater(), &Compiler::version);
    return toolsets;
}

} // namespace opwright
