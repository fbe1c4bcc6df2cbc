#include "project_rules.h"

#include "core/base/text.h"
#include "core/model/failure.h"
#include "core/projects/pin.h"

#include <QSet>
#include <QTextStream>

namespace opwright {
namespace {

auto factsOf(const Demand& demand)
{
    return fact::path(demand.by) + fact::needed(demand.requirement());
}

bool wantsPin(const Situation& situation)
{
    const Request& request = situation.request;
    // With another torch than its own, the project could not use the wheel.
    if (request.setup && !request.setup->torch.isEmpty())
        return false;
    return request.goal == Goal::Install && situation.project &&
           (request.pinning == Pinning::Always ||
            (request.pinning == Pinning::WhereLocked && situation.project->syncsEnvironment));
}

/// Until the wheel is built, the end of its name is not known.
WheelPin foreseenPin(const Situation& situation)
{
    const QString& version = situation.package.version;
    const auto& chosen = situation.search.chosen;
    const QString wheel = chosen ? chosen->fileName : situation.wanted.wheel;
    return pinOf(wheel.isEmpty() ? QString("%1-%2+BUILD.whl")
                                       .arg(situation.package.fileStem(),
                                            version.isEmpty() ? "VERSION" : version)
                                 : wheel,
                 "HASH", situation);
}

/// With one hash in its files, pip installs nothing that they do not list.
QStringList requirementsWithoutHashes(const Situation& situation)
{
    const Project& project = *situation.project;
    if (!project.usesHashes || project.required.contains(situation.package.name))
        return {};
    const auto isUnlisted = [&](const PackageRequirement& each) {
        return each.toRun && !each.toBuild &&
               situation.requirementStates.value(each.line) != RequirementState::Elsewhere &&
               !project.required.contains(each.name);
    };
    return distinct(
        mapped(filtered(situation.package.requirements, isUnlisted), &Requirement::name));
}

/// The wheel would be pinned for a Python, a torch or a release that the project does not use.
Findings judgePin(const Situation& situation, const Toolchain& toolchain)
{
    const Project& project = *situation.project;
    const Environment& environment = situation.environment;
    Findings findings;
    const auto require = [&](const QString& name, const QString& version) {
        const QList<Demand> against = project.demandsAgainst(name, version);
        if (!version.isEmpty() && !against.isEmpty())
            findings << makeFinding(Cause::ProjectNotPinnedRange,
                                    factsOf(against.first()) + fact::found(name + ' ' + version));
    };
    require("python", environment.version.toString());
    require("torch", environment.torchVersion().toString());
    require(situation.package.name, situation.package.version);
    if (toolchain.guessesCpu && situation.machine.gpusElsewhere.isEmpty())
        findings << makeFinding(Cause::TargetUnknown, fact::reason(say(Say::ColleaguesGetIt)));
    return findings;
}

/// A lock file that the project's own requirement has outgrown is about to be made again.
Findings judgeLockedTorch(const Situation& situation, bool pins)
{
    const Project& project = *situation.project;
    const auto& torch = situation.environment.torch;
    const QStringList locked = filtered(project.locked["torch"], [&](const QString& version) {
        return project.allows("torch", version);
    });
    const auto isThisTorch = [&](const QString& version) {
        const QString variant = captured(version, R"(\+(cpu|cu\d+))");
        return majorMinor(versionOf(version)) == majorMinor(versionOf(torch->version)) &&
               (variant.isEmpty() ||
                variant ==
                    (torch->cuda.isEmpty() ? "cpu" : "cu" + QString(torch->cuda).remove('.')));
    };
    if (!project.syncsEnvironment || !torch || locked.isEmpty() ||
        std::ranges::any_of(locked, isThisTorch))
        return {};
    return {makeFinding(Cause::LockFileWouldUndoTorch,
                        fact::tool(nameOf(project.tool)) + fact::path(project.lockFile) +
                            fact::torch(torch->version) + fact::needed(locked))
                .withSeverity(pins ? Severity::Error : Severity::Warning)};
}

Phrase obstacleToPin(const Situation& situation)
{
    const Project& project = *situation.project;
    if (!project.lockFile.isEmpty() && project.hasLock && project.program.isEmpty())
        return say(Say::ToolNotInstalled, nameOf(project.tool));
    if (situation.wanted.isEditable)
        return say(Say::InstallIsEditable);
    if (project.locksConda)
        return say(Say::LockedFromConda);
    if (!project.isWritable)
        return say(Say::ProjectReadOnly);
    if (const QStringList unlisted = requirementsWithoutHashes(situation); !unlisted.isEmpty())
        return say(Say::HashesLacking, unlisted);
    const auto failure = failureOf([&] { manifestWith(foreseenPin(situation), project); });
    if (!failure)
        return {};
    const Facts& facts = failure->finding.facts;
    return facts[facts.has(Fact::Reason) ? Fact::Reason : Fact::Detail];
}

/// Each after a line break.
QString linesOnlyIn(const QByteArray& content, const QByteArray& other)
{
    const auto linesOf = [](const QByteArray& bytes) {
        return mapped(QTextStream(bytes).readAll().split('\n'),
                      [](const QString& line) { return line.trimmed(); });
    };
    const QStringList others = linesOf(other);
    const QSet<QString> known(others.begin(), others.end());
    QString lines;
    for (const QString& line : linesOf(content)) {
        if (!line.isEmpty() && !known.contains(line))
            lines += '\n' + withoutCredentials(line);
    }
    return lines;
}

} // namespace

bool pinsWheel(const Situation& situation)
{
    return wantsPin(situation) && obstacleToPin(situation).isEmpty();
}

Findings judgeProject(const Situation& situation, const Toolchain& toolchain)
{
    if (!situation.project)
        return {};
    const Project& project = *situation.project;
    const Request& request = situation.request;
    const Phrase obstacle = wantsPin(situation) ? obstacleToPin(situation) : Phrase();
    const bool pins = wantsPin(situation) && obstacle.isEmpty();
    Findings findings = mapped(project.problems, [](const Finding& problem) {
        return problem.withSeverity(Severity::Warning);
    });
    if (situation.wanted.carried.earlier && !project.choices.isEmpty())
        findings << makeFinding(Cause::ProjectChoices, fact::path(project.path(savedChoicesName)));
    const Package& package = situation.package;
    if (!project.otherSource.isEmpty() && situation.takesReleaseUnasked() && !request.setup)
        findings << makeFinding(Cause::ProjectSourceDiffers,
                                fact::path(project.manifest) + fact::other(project.otherSource));
    for (const QString& pinned : project.locked[package.name]) {
        const QList<Demand> against = project.demandsAgainst(package.name, pinned);
        if (project.locksWheel && !against.isEmpty() && !request.setup)
            findings << makeFinding(Cause::PinOutdated,
                                    factsOf(against.first()) + fact::built(pinned));
    }
    if (request.goal != Goal::Install)
        return findings;

    const auto ofLock = fact::tool(nameOf(project.tool)) + fact::path(project.lockFile);
    if (!pins && request.pinning == Pinning::Always)
        findings << makeFinding(Cause::ProjectNotPinned,
                                fact::path(project.manifest) + fact::reason(obstacle));
    else if (!pins && project.syncsEnvironment)
        findings << makeFinding(Cause::LockFileWouldUndo, ofLock + fact::reason(obstacle));
    for (const Demand& demand : project.demandsOn(package.name)) {
        if (!pins && !project.syncsEnvironment && !package.release().isNull() &&
            !satisfies(package.version, demand.specifier))
            findings << makeFinding(Cause::LockFileWouldUndoPin,
                                    factsOf(demand) + fact::release(package.release()));
    }
    // A setup brings the environment and the lock file in line with the project's files.
    if (request.setup)
        return findings + (pins ? judgePin(situation, toolchain) : Findings());
    const QList<Demand> ofTorch =
        situation.environment.torch && !pins
            ? project.demandsAgainst("torch", situation.environment.torchVersion())
            : QList<Demand>();
    if (!ofTorch.isEmpty() && !project.syncsEnvironment)
        findings << makeFinding(Cause::ProjectTorchUnmet,
                                factsOf(ofTorch.first()) +
                                    fact::torch(situation.environment.torchVersion()) +
                                    fact::root(project.folder));
    return findings + judgeLockedTorch(situation, pins) +
           (pins ? judgePin(situation, toolchain) : Findings());
}

Phrases changesOfEdits(const QList<FileChange>& edits)
{
    Phrases changes;
    for (const auto& [path, content, before] : edits) {
        if (!content) {
            changes << (path.endsWith(".whl") ? say(Say::RemoveEarlierWheel, path)
                                              : say(Say::RemoveFile, path));
        } else if (path.endsWith(savedChoicesName)) {
            changes << say(Say::WriteChoices, path);
        } else {
            if (const QString gone = linesOnlyIn(before, *content); !gone.isEmpty())
                changes << say(Say::RemoveLines, path, gone);
            if (const QString added = linesOnlyIn(*content, before); !added.isEmpty())
                changes << say(Say::AddLines, path, added);
        }
    }
    return changes;
}

Phrases projectChangesOf(const PackagePlan& plan)
{
    if (!plan.pinsWheel)
        return {};
    const Project& project = *plan.project;
    const QString address = plan.isKeptBeside ? QString() : addressToPin(plan);
    Phrases changes = Phrases{address.isEmpty() ? say(Say::CopyWheel, project.path(projectWheels))
                                                : say(Say::PointAtWheel, address)} +
                      changesOfEdits(editsOfPin(plan, project, foreseenPin(plan)));
    if (!project.lockFile.isEmpty() && project.hasLock && !plan.isKeptBeside)
        changes << say(Say::RunLock, nameOf(project.tool), project.lockFile);
    return changes << say(Say::KeepProjectFiles, project.path(".opwright"));
}

} // namespace opwright
