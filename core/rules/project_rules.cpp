#include "core/base/text.h"
#include "core/model/results.h"
#include "core/runtime/dependencies.h"
#include "judges.h"
#include "rules.h"

#include <QJsonDocument>
#include <QSet>
#include <QTextStream>

namespace opwright {
namespace {

bool wantsPin(const Situation& situation)
{
    const Choices& choices = situation.choices;
    return choices.goal == Goal::Install && situation.project &&
           (choices.pinning == Pinning::Always ||
            (choices.pinning == Pinning::WhereLocked && situation.project->syncsEnvironment));
}

QByteArray manifestWith(const WheelPin& pin, const Project& project)
{
    return project.tool == ProjectTool::Pip ? withPinInRequirements(project, pin)
                                            : withPinInToml(project, pin);
}

/// Until the wheel is built, the end of its name is not known.
WheelPin foreseenPin(const Situation& situation, const Version& release)
{
    const QString& wheel = situation.choices.wheel;
    return pinOf(wheel.isEmpty() ? QString("%1-%2+BUILD.whl")
                                       .arg(situation.package.fileStem(),
                                            release.isNull() ? "VERSION" : release.toString())
                                 : wheel,
                 "HASH", situation);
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
    const auto failure =
        failureOf([&] { manifestWith(foreseenPin(situation, Version(0)), project); });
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

bool pinsWheel(const Situation& situation)
{
    return wantsPin(situation) && obstacleToPin(situation).isEmpty();
}

Findings judgeProject(const Situation& situation, const Toolchain& toolchain)
{
    if (!situation.project)
        return {};
    const Project& project = *situation.project;
    const Choices& choices = situation.choices;
    const Phrase obstacle = wantsPin(situation) ? obstacleToPin(situation) : Phrase();
    const bool pins = wantsPin(situation) && obstacle.isEmpty();
    Findings findings = mapped(project.problems, [](const Finding& problem) {
        return problem.withSeverity(Severity::Warning);
    });
    if (choices.earlier && !project.choices.isEmpty())
        findings << makeFinding(Cause::ProjectChoices, fact::path(project.path(savedChoicesName)));
    if (!project.otherSource.isEmpty() && !situation.wheel && choices.source.isEmpty() &&
        choices.release.isEmpty() &&
        (!situation.package.isExtension || situation.package.source.isFromIndex))
        findings << makeFinding(Cause::ProjectSourceDiffers,
                                fact::path(project.manifest) + fact::other(project.otherSource))
                        .withSeverity(pins ? Severity::Error : Severity::Warning);
    if (choices.goal != Goal::Install)
        return findings;

    const auto ofLock = fact::tool(nameOf(project.tool)) + fact::path(project.lockFile);
    if (!pins && choices.pinning == Pinning::Always)
        findings << makeFinding(Cause::ProjectNotPinned,
                                fact::path(project.manifest) + fact::reason(obstacle));
    else if (!pins && project.syncsEnvironment)
        findings << makeFinding(Cause::LockFileWouldUndo, ofLock + fact::reason(obstacle));
    for (const Demand& demand : pins || project.syncsEnvironment
                                    ? QList<Demand>()
                                    : project.demandsOn(situation.package.name)) {
        if (!toolchain.release.isNull() && !satisfies(toolchain.release, demand.specifier))
            findings << makeFinding(Cause::LockFileWouldUndoPin,
                                    fact::path(demand.by) + fact::needed(demand.requirement()) +
                                        fact::release(toolchain.release));
    }
    const QStringList torches = project.locked["torch"];
    const Version torch = situation.environment.torchVersion();
    const auto isThisTorch = [&](const QString& version) {
        return majorMinor(versionOf(version)) == majorMinor(torch);
    };
    if (project.syncsEnvironment && !torch.isNull() && !torches.isEmpty() &&
        std::ranges::none_of(torches, isThisTorch))
        findings << makeFinding(Cause::LockFileWouldUndoTorch,
                                ofLock + fact::torch(torch) + fact::needed(torches));
    return findings;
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

QList<FileChange> editsOfPin(const Plan& plan, const Project& project, const WheelPin& pin)
{
    const QByteArray manifest = manifestWith(pin, project);
    QList<FileChange> edits{{project.manifest, manifest, project.manifestContent}};
    if (!plan.package.isExtension)
        edits.append(
            {project.path(savedChoicesName), QJsonDocument(choicesToShare(plan)).toJson()});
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
        const QString version = wheel.section('-', 1, 1);
        if (textIn(project.manifestContent).contains(version) &&
            !textIn(manifest).contains(version))
            edits.append({project.path(projectWheels + '/' + wheel), std::nullopt});
    }
    return edits;
}

Phrases projectChangesOf(const Plan& plan)
{
    if (!plan.pinsWheel)
        return {};
    const Project& project = *plan.project;
    const WheelPin pin = foreseenPin(plan, plan.toolchain.release);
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
