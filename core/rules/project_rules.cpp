#include "core/base/text.h"
#include "core/model/results.h"
#include "core/runtime/dependencies.h"
#include "core/runtime/distributions.h"
#include "judges.h"
#include "rules.h"
#include "saved_choices.h"

#include <QJsonDocument>
#include <QSet>
#include <QTextStream>

namespace opwright {
namespace {

bool wantsPin(const Situation& situation)
{
    const Request& request = situation.request;
    return request.goal == Goal::Install && situation.project &&
           (request.pinning == Pinning::Always ||
            (request.pinning == Pinning::WhereLocked && situation.project->syncsEnvironment));
}

/// Until the wheel is built, the end of its name is not known.
WheelPin foreseenPin(const Situation& situation)
{
    const QString& version = situation.package.version;
    const QString& wheel = situation.wanted.wheel;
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
    QStringList names =
        mapped(filtered(situation.package.requirements, isUnlisted), &Requirement::name);
    names.removeDuplicates();
    return names;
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
                                    fact::path(against.first().by) +
                                        fact::needed(against.first().requirement()) +
                                        fact::found(name + ' ' + version));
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
    if (!project.lockFile.isEmpty() && project.program.isEmpty())
        return say(Say::ToolNotInstalled, nameOf(project.tool));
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

QString textIn(const QByteArray& content)
{
    return QTextStream(content).readAll();
}

/// Each after a line break.
QString linesOnlyIn(const QByteArray& content, const QByteArray& other)
{
    const auto linesOf = [](const QByteArray& bytes) {
        return mapped(textIn(bytes).split('\n'),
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

QByteArray manifestWith(const WheelPin& pin, const Project& project)
{
    return project.tool == ProjectTool::Pip ? withPinInRequirements(project, pin)
                                            : withPinInToml(project, pin);
}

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
    if (!project.otherSource.isEmpty() && situation.takesReleaseUnasked())
        findings << makeFinding(Cause::ProjectSourceDiffers,
                                fact::path(project.manifest) + fact::other(project.otherSource));
    for (const QString& pinned :
         project.locksWheel ? project.locked[package.name] : QStringList()) {
        for (const Demand& demand : project.demandsAgainst(package.name, pinned).mid(0, 1))
            findings << makeFinding(Cause::PinOutdated, fact::path(demand.by) +
                                                            fact::needed(demand.requirement()) +
                                                            fact::built(pinned));
    }
    if (request.goal != Goal::Install)
        return findings;

    const auto ofLock = fact::tool(nameOf(project.tool)) + fact::path(project.lockFile);
    if (!pins && request.pinning == Pinning::Always)
        findings << makeFinding(Cause::ProjectNotPinned,
                                fact::path(project.manifest) + fact::reason(obstacle));
    else if (!pins && project.syncsEnvironment)
        findings << makeFinding(Cause::LockFileWouldUndo, ofLock + fact::reason(obstacle));
    for (const Demand& demand : pins || project.syncsEnvironment
                                    ? QList<Demand>()
                                    : project.demandsOn(situation.package.name)) {
        if (!situation.package.release().isNull() &&
            !satisfies(situation.package.version, demand.specifier))
            findings << makeFinding(Cause::LockFileWouldUndoPin,
                                    fact::path(demand.by) + fact::needed(demand.requirement()) +
                                        fact::release(situation.package.release()));
    }
    return findings + judgeLockedTorch(situation, pins) +
           (pins ? judgePin(situation, toolchain) : Findings());
}

WheelPin pinOf(const QString& wheel, const QString& checksum, const Situation& situation)
{
    const QMap<QString, QString> values =
        markerValuesOf(situation.machine, situation.environment.version);
    const auto marker = [&](const QString& comparison, const char* joint) {
        return mapped(QStringList{"sys_platform", "platform_machine", "python_version"},
                      [&](const QString& name) {
                          return QString("%1 %2 '%3'").arg(name, comparison, values[name]);
                      })
            .join(joint);
    };
    const QString name = wheel.section('/', -1);
    return {situation.package.name,
            name,
            name.section('-', 1, 1).remove(".whl"),
            checksum,
            marker("==", " and "),
            marker("!=", " or "),
            condaPlatformOf(situation.machine)};
}

QString markerBeside(const WheelPin& pin, const QString& marker)
{
    // A pin for another system or Python, or an entry that has made way before.
    static const QRegularExpression ofPin(
        R"(\Asys_platform == '\w+' and platform_machine == '\w+' and python_version == '[\d.]+'\z)");
    if (marker.contains(ofPin) || marker.contains(pin.otherwise))
        return marker;
    return marker.isEmpty() ? pin.otherwise : QString("(%1) and (%2)").arg(marker, pin.otherwise);
}

QList<FileChange> editsOfPin(const PackagePlan& plan, const Project& project, const WheelPin& pin)
{
    const QByteArray manifest = manifestWith(pin, project);
    QList<FileChange> edits{{project.manifest, manifest, project.manifestContent}};
    edits.append({project.path(savedChoicesName),
                  QJsonDocument(choicesToShare(plan, project, pin)).toJson()});
    if (project.ignoresWheels) {
        // git does not look into a folder that it ignores, and the user's other wheels stay out.
        const QByteArray& before = project.ignoreContent;
        QString lines =
            QString("!/%1/%2-*.whl\n").arg(projectWheels, pin.fileName.section('-', 0, 0));
        // A second time, these would take back the exception for another package's wheel.
        if (!before.contains(QString("!/%1/").arg(projectWheels).toUtf8()))
            lines.prepend(QString("!/%1/\n/%1/*\n").arg(projectWheels));
        if (!before.isEmpty() && !before.endsWith('\n'))
            lines.prepend('\n');
        edits.append(
            {project.path(projectIgnoreFile),
             before + lines.replace('\n', before.contains("\r\n") ? "\r\n" : "\n").toUtf8(),
             before});
    }
    for (const QString& wheel : project.wheels) {
        const QRegularExpression named(
            QRegularExpression::escape(wheel) + "|(?m)^" + QRegularExpression::escape(pin.package) +
            R"((\[.*\])?==)" +
            QRegularExpression::escape(wheel.section('-', 1, 1) + " ; " + pin.marker));
        if (wheel != pin.fileName && textIn(project.manifestContent).contains(named) &&
            !textIn(manifest).contains(named))
            edits.append({project.path(projectWheels + '/' + wheel), std::nullopt});
    }
    return edits;
}

QStringList pinnedForOtherTorch(const PackagePlan& plan, const Project& project,
                                const WheelPin& pin)
{
    const QString torch = majorMinor(plan.environment.torchVersion()).toString();
    const QString others =
        QString(R"(%1/(\w+)-[^-/]*\+torch(?!%2\.)[^-/]*-%3-[^-/]+-%4)")
            .arg(projectWheels, QRegularExpression::escape(torch), plan.environment.abiTag(),
                 QRegularExpression::escape(pin.fileName.section('-', -1)));
    QStringList names =
        mapped(allCaptured(textIn(project.manifestContent), others), normalisedName);
    names.removeAll(pin.package);
    names.removeDuplicates();
    return names;
}

Phrases projectChangesOf(const PackagePlan& plan)
{
    if (!plan.pinsWheel)
        return {};
    const Project& project = *plan.project;
    const WheelPin pin = foreseenPin(plan);
    Phrases changes{say(Say::CopyWheel, project.path(projectWheels))};
    for (const auto& [path, content, before] : editsOfPin(plan, project, pin)) {
        if (!content) {
            changes << say(Say::RemoveEarlierWheel, path);
        } else if (path.endsWith(savedChoicesName)) {
            changes << say(Say::WriteChoices, path);
        } else {
            if (const QString gone = linesOnlyIn(before, *content); !gone.isEmpty())
                changes << say(Say::RemoveLines, path, gone);
            if (const QString added = linesOnlyIn(*content, before); !added.isEmpty())
                changes << say(Say::AddLines, path, added);
        }
    }
    if (!project.lockFile.isEmpty())
        changes << say(Say::RunLock, nameOf(project.tool), project.lockFile);
    return changes << say(Say::KeepProjectFiles, project.path(".opwright"));
}

} // namespace opwright
