#include "judges.h"
#include "rules.h"

#include <QDir>

namespace opwright {

Finding staleExtension(const InstalledPackage& extension, const Environment& environment)
{
    return makeFinding(
        Cause::ExtensionStale,
        fact::name(extension.name) + fact::reason(extension.misfit) +
            fact::python(environment.python) +
            fact::torchCompanion(
                QStringList{"torchvision", "torchaudio", "torchcodec"}.contains(extension.name)) +
            fact::torch(environment.packages.value("torch")) +
            fact::version(extension.origin.isEmpty() && !extension.isOwnBuild
                              ? extension.version.section('+', 0, 0)
                              : QString()));
}

Findings judgeSource(const Situation& situation)
{
    const PackageSource& source = situation.package.source;
    if (!situation.package.isExtension)
        return {};
    Findings findings;
    for (const QString& submodule : source.emptySubmodules)
        findings << emptySubmodule(source, submodule).withSeverity(Severity::Warning);
    if (!source.otherBackend.isEmpty())
        findings << makeFinding(Cause::FastEngineUnsupportedBackend,
                                fact::tool(source.otherBackend));
    return findings;
}

Finding emptySubmodule(const PackageSource& source, const QString& submodule)
{
    const bool isOwnFolder = QDir::isAbsolutePath(source.spec);
    return makeFinding(Cause::SubmoduleEmpty,
                       fact::name(submodule) + fact::path(isOwnFolder ? source.path : QString()));
}

Findings judgeDuration(const Assessment& assessment)
{
    constexpr int longSeconds = 30 * 60;
    const Package& package = assessment.situation.package;
    const int seconds = package.isExtension ? makePlan(assessment).estimate.seconds : 0;
    if (seconds < longSeconds)
        return {};
    return {makeFinding(Cause::BuildIsLong,
                        fact::value(seconds / 60) + fact::other(package.wheelPublishers))};
}

} // namespace opwright
