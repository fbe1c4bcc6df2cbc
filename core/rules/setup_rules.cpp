#include "setup_rules.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/base/text.h"
#include "core/job/given_secrets.h"
#include "fix_facts.h"
#include "validation.h"

namespace opwright {
namespace {

QStringList relativeTo(const QString& folder, QStringList paths)
{
    return paths.replaceInStrings(
        QRegularExpression('^' + QRegularExpression::escape(folder + '/')), {});
}

QString shownDependency(const Dependency& dependency)
{
    if (dependency.making == Making::ByConda || dependency.source.isEmpty())
        return dependency.title();
    return dependency.title() + " (" + withoutCredentials(dependency.source) + ')';
}

Phrases environmentChanges(const Groundwork& groundwork)
{
    const Situation& situation = groundwork.situation;
    const Environment& environment = situation.environment;
    const Declaration& declaration = groundwork.declaration;
    const QString tool = fileNameOf(groundwork.tool);
    Phrases changes;
    if (environment.history.isHalfMade)
        changes << say(Say::DeleteHalfMade, environment.prefix);
    if (declaration.kind == ProjectKind::Pixi) {
        const auto count =
            static_cast<int>(groundwork.pendingPlain().size() + groundwork.pendingOfConda().size());
        if (groundwork.hasWork())
            changes << (groundwork.isLockStale
                            ? say(Say::RunPixiLocking, declaration.lockFile, environment.prefix)
                            : say(Say::RunPixi, environment.prefix, count));
    } else if (const QList<Dependency> ofConda = groundwork.pendingOfConda(); !ofConda.isEmpty()) {
        changes << say(Say::RunConda, tool, environment.prefix,
                       mapped(ofConda, &Dependency::source),
                       declaration.conda.channels.isEmpty() ? say(Say::UsualChannels)
                                                            : declaration.conda.channels);
    } else if (situation.createsEnvironment()) {
        changes << (groundwork.lacksPython ? say(Say::DownloadPython, environment.prefix,
                                                 majorMinor(environment.version))
                                           : say(Say::CreateEnvironment, environment.prefix,
                                                 situation.request.python));
    }
    if (!situation.createsEnvironment() && !changes.isEmpty())
        changes << say(Say::CannotUndoTool, tool);
    return changes;
}

Phrases plainChanges(const Groundwork& groundwork)
{
    const QString tool = groundwork.declaration.kind == ProjectKind::Pixi ? "pixi"
                         : groundwork.uv.isEmpty()                        ? "pip"
                                                                          : "uv";
    QStringList added;
    QStringList built;
    Phrases changes;
    for (const Dependency& each : groundwork.pendingPlain()) {
        if (each.installed.isEmpty())
            added << shownDependency(each);
        else
            changes << say(Say::ReplacePackage, each.name, each.installed, shownDependency(each));
        if (!each.file.isWheel)
            built << each.name;
    }
    if (!added.isEmpty())
        changes.prepend(say(Say::InstallPlain, tool, groundwork.situation.environment.prefix,
                            static_cast<int>(added.size()), added));
    if (!built.isEmpty())
        changes << say(Say::RunOthersSetup, built);
    return changes;
}

} // namespace

Phrase driftOf(const InstalledPackage& build, const BuildHistory& history,
               const Situation& situation)
{
    const ToolChoices& tools = situation.request.tools;
    const QJsonObject& saved = history.saved;
    if (!build.misfit.isEmpty())
        return build.misfit;
    if (const QString stamp = saved["source_stamp"].toString();
        saved.contains("source_stamp") && stamp != history.sourceStamp)
        return say(Say::SourceHasChanged);
    const QMap<QString, QString> before = pairsOf(saved["set"]);
    for (const auto& [name, value] : history.settings.asKeyValueRange()) {
        if (before.value(name) != value && !isSecretSetting(name, value))
            return say(Say::BuiltWithoutSetting, name);
    }
    const bool hasGpu =
        !situation.machine.gpus.isEmpty() && !situation.environment.torchCuda().isNull();
    const bool wantsGpu = tools.accelerator ? tools.accelerator == Accelerator::Cuda
                                            : !tools.architectures.isEmpty() || hasGpu;
    if (build.accelerator == Accelerator::Cpu && wantsGpu &&
        saved["has_kernels"].toBool(build.hasRecord))
        return say(Say::BuiltForCpu);
    if (build.accelerator == Accelerator::Cuda && tools.accelerator == Accelerator::Cpu)
        return say(Say::BuiltForGpusOnly);
    QStringList wanted = parseArchitectures(tools.architectures, {}, situation.machine.gpus);
    if (wanted.isEmpty() && build.hasRecord && hasGpu)
        wanted << situation.machine.gpus.first().capability;
    if (const QStringList lacking = notCoveredBy(build.architectures, wanted);
        !build.architectures.isEmpty() && !lacking.isEmpty())
        return say(Say::BuiltWithoutArchitectures, lacking);
    return {};
}

Findings judgeGroundwork(const Groundwork& groundwork)
{
    const Declaration& declaration = groundwork.declaration;
    const QString& folder = declaration.folder;
    Findings findings;
    if (!declaration.unused.isEmpty())
        findings << makeFinding(Cause::ProjectFilesUnused,
                                fact::found(relativeTo(folder, declaration.unused)));
    if (!groundwork.undeclared.isEmpty())
        findings << makeFinding(Cause::ProjectExtensionsUndeclared,
                                fact::found(relativeTo(folder, groundwork.undeclared)));
    return findings;
}

Facts fixFactsOfSetup(const Groundwork& groundwork)
{
    const Situation& situation = groundwork.situation;
    return fixFactsOfLog({}, situation) + fact::ownBuild(true) + fact::target(true) +
           fact::root(groundwork.declaration.folder);
}

Finding declaredAt(const Dependency& dependency)
{
    const Place& place = dependency.place;
    return makeFinding(Cause::ProjectRequires,
                       fact::name(dependency.name) + fact::path(place.file) +
                           fact::line(place.line > 0 ? place.line : Phrase()));
}

Phrases changesOf(const Groundwork& groundwork)
{
    const Declaration& declaration = groundwork.declaration;
    const Situation& situation = groundwork.situation;
    Phrases changes;
    if (const QStringList& empty = declaration.tree.emptySubmodules; !empty.isEmpty())
        changes << say(Say::FetchSubmodules, relativeTo(declaration.folder, empty));
    changes += environmentChanges(groundwork) + plainChanges(groundwork);
    if (const QList<Dependency> hiding =
            filtered(groundwork.pending(), &Dependency::hidesRequirements);
        !hiding.isEmpty())
        changes << say(Say::InstallWhatShows, mapped(hiding, &Dependency::name));
    if (groundwork.isLockStale && declaration.kind != ProjectKind::Pixi)
        changes << say(Say::LockAgain, nameOf(declaration.kind), declaration.lockFile);
    if (situation.createsEnvironment())
        changes << say(Say::KeepNewEnvironment);
    return changes;
}

} // namespace opwright
