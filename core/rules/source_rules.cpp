#include "source_rules.h"

#include <QDir>

namespace opwright {
namespace {

Findings judgeRelease(const Package& package)
{
    const Origin& origin = package.origin;
    const auto release = fact::release(package.version);
    Findings findings;
    if (origin.withdrawal)
        findings << makeFinding(Cause::ReleaseYanked, release + fact::detail(*origin.withdrawal));
    if (!origin.newerRelease.isEmpty())
        findings << makeFinding(Cause::NewerReleaseHasNoSource,
                                release + fact::newest(origin.newerRelease) +
                                    fact::repository(package.survey.repository));
    return findings;
}

/// The empty one that the file would be in, if any.
QString submoduleWith(const QString& file, const Survey& survey)
{
    const QString path = QDir::cleanPath("./" + file);
    const QString* submodule = firstWhere(
        survey.emptySubmodules, [&](const QString& each) { return path.startsWith(each + '/'); });
    return submodule ? *submodule : QString();
}

Facts factsOfMissing(const Package& package, const QStringList& files)
{
    constexpr int mostShown = 6;
    const bool isPacked = !package.origin.isCheckout();
    return fact::found(files.size() > mostShown ? files.first(mostShown) << "..." : files) +
           fact::isPacked(isPacked) +
           fact::repository(isPacked ? package.survey.repository : QString());
}

Findings judgeNamedSources(const Situation& situation)
{
    const Package& package = situation.package;
    const Survey& survey = package.survey;
    // Those in an empty submodule are told of with it.
    const QStringList missing = filtered(survey.missingSources, [&](const QString& file) {
        return submoduleWith(package.origin.subdirectory + '/' + file, survey).isEmpty();
    });
    if (missing.isEmpty())
        return {};
    const bool isCertain = survey.needsMissingSources && !situation.request.skipFailed &&
                           situation.wanted.settings.isEmpty();
    return {findingFromData(isCertain ? Cause::SourceIncomplete : Cause::SourceIncompleteMaybe,
                            factsOfMissing(package, missing))};
}

} // namespace

Findings judgeSource(const Situation& situation)
{
    const Package& package = situation.package;
    const Survey& survey = package.survey;
    const Origin& origin = package.origin;
    Findings findings;
    for (const QString& submodule : survey.emptySubmodules)
        findings << emptySubmodule(origin, submodule).withSeverity(Severity::Warning);
    if (!situation.builds())
        return findings;
    findings += judgeRelease(package) + judgeNamedSources(situation);
    if (!survey.compiles && !survey.extensionsBelow.isEmpty())
        findings << makeFinding(
            Cause::NotATorchExtension,
            fact::path(origin.spec) + fact::found(survey.extensionsBelow.mid(0, 10)) +
                fact::root(origin.kind == Origin::Kind::Folder ? origin.path : QString()));
    else if (!survey.compiles)
        findings << makeFinding(Cause::NotATorchExtensionPlain);
    else if (!survey.mayRecord && !situation.usesStockEngine())
        findings << makeFinding(Cause::FastEngineUnsupportedBackend, fact::tool(survey.backend));
    return findings;
}

Finding missingSources(const Package& package, const QStringList& files)
{
    for (const QString& file : files) {
        if (const QString submodule = submoduleWith(file, package.survey); !submodule.isEmpty())
            return emptySubmodule(package.origin, submodule);
    }
    return findingFromData(Cause::SourceIncomplete, factsOfMissing(package, files));
}

Finding emptySubmodule(const Origin& origin, const QString& submodule)
{
    return makeFinding(Cause::SubmoduleEmpty,
                       fact::name(submodule) + fact::path(origin.kind == Origin::Kind::Folder
                                                              ? origin.path
                                                              : QString()));
}

} // namespace opwright
