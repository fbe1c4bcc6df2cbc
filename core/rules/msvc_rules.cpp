#include "msvc_rules.h"

#include "core/base/text.h"
#include "core/formats/tables.h"

#include <QJsonArray>

namespace opwright {
namespace {

/// Toolset 14.NN is _MSC_VER 19NN.
int mscVersionOf(const Version& toolset)
{
    return 1900 + toolset.minorVersion();
}

bool accepts(const CudaToolkit& toolkit, const Version& toolset)
{
    const int number = mscVersionOf(toolset);
    return number >= toolkit.oldestMsvc &&
           (toolkit.newestMsvc == 0 || number <= toolkit.newestMsvc);
}

/// The newest toolset that the Visual Studio Installer offers and that goes with this toolkit.
Known<Fact::Toolset, Fact::Component>
toolsetToAdd(const CudaToolkit& toolkit, const Version& oldest, const Version& newestThere)
{
    for (const QJsonValue row : toolchainTable("msvcComponents").toArray()) {
        const Version toolset = versionOf(row["msvc"].toString());
        if (VersionRange::fromJson(row["beside"]).contains(newestThere) &&
            accepts(toolkit, toolset) && !isOlder(toolset, oldest) &&
            !isOlder(toolkit.version, versionOf(row["cuda"].toString())))
            return fact::toolset(toolset) + fact::component(row["component"].toString());
    }
    return {};
}

} // namespace

Version toolkitToGet(const Situation& situation, const Toolchain& toolchain)
{
    const Version wanted = situation.environment.torchCuda();
    if (!toolchain.compiler || !toolchain.compiler->isMsvc())
        return wanted;
    for (const QJsonValue row : toolchainTable("hostCompilers").toArray()) {
        const auto range = VersionRange::fromJson(row["cuda"]);
        Version oldest = std::max({wanted, range.from, toolchain.compiler->oldestCuda});
        const CudaToolkit limits{.oldestMsvc = row["msvc"][0].toInt(),
                                 .newestMsvc = row["msvc"][1].toInt()};
        if (range.contains(oldest) && oldest.majorVersion() == wanted.majorVersion() &&
            accepts(limits, toolchain.compiler->version))
            return oldest;
    }
    return {};
}

void judgeMsvc(const Situation& situation, Toolchain& toolchain)
{
    if (!toolchain.compiler) {
        toolchain.findings << makeFinding(Cause::MsvcNotFound);
        return;
    }
    const Compiler& compiler = *toolchain.compiler;
    const auto facts = fact::compiler(compiler.name()) + fact::visualStudio(compiler.visualStudio);
    if (situation.machine.windows.sdks.isEmpty())
        toolchain.findings << makeFinding(Cause::WindowsSdkMissingAbsent, facts);
    const Version oldest(14,
                         isOlder(situation.environment.torchVersion(), Version(2, 12)) ? 20 : 30);
    if (isOlder(compiler.version, oldest)) {
        toolchain.findings << makeFinding(Cause::MsvcTooOld, facts + fact::oldest(oldest));
        return;
    }
    if (!toolchain.toolkit)
        return;
    const CudaToolkit& toolkit = *toolchain.toolkit;
    const QStringList read{toolkit.root, situation.environment.headers.folder,
                           situation.environment.torch.value_or(TorchBuild()).headerRoot};
    for (const QString& path : filtered(read, std::not_fn(isAscii)).mid(0, 1))
        toolchain.nvccFindings << makeFinding(Cause::PathNotAscii, fact::path(path));
    Version newestThere;
    for (const Compiler& each : situation.machine.compilers) {
        if (each.visualStudio == compiler.visualStudio)
            newestThere = std::max(newestThere, each.version);
    }
    const auto withCuda =
        facts + fact::cuda(toolkit.version) + toolsetToAdd(toolkit, oldest, newestThere);
    Findings& findings = toolchain.nvccFindings;
    if (isOlder(toolkit.version, compiler.oldestCuda))
        findings << makeFinding(Cause::MsvcTooNewForCudaLibrary,
                                withCuda + fact::oldest(compiler.oldestCuda));
    else if (mscVersionOf(compiler.version) < toolkit.oldestMsvc)
        findings << makeFinding(Cause::MsvcTooOld,
                                withCuda + fact::oldest(Version(14, toolkit.oldestMsvc - 1900)));
    else if (!accepts(toolkit, compiler.version))
        findings << makeFinding(Cause::MsvcTooNewForCudaToolkit,
                                withCuda + fact::newest(Version(14, toolkit.newestMsvc - 1900)));
    for (Finding& finding : findings) {
        if (situation.machine.variables.overridesMsvcLimits && finding.is(Cause::MsvcTooNewForCuda))
            finding.severity = Severity::Warning;
    }
}

} // namespace opwright
