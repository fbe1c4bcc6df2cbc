#include "pin.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "pin_in_requirements.h"
#include "pin_in_toml.h"
#include "saved_choices.h"

#include <QDir>
#include <QJsonDocument>
#include <QTextStream>
#include <QUrl>

namespace opwright {
namespace {

QString textIn(const QByteArray& content)
{
    return QTextStream(content).readAll();
}

} // namespace

QByteArray manifestWith(const WheelPin& pin, const Project& project)
{
    return project.tool == ProjectTool::Pip ? withPinInRequirements(project, pin)
                                            : withPinInToml(project, pin);
}

QString addressToPin(const Situation& situation)
{
    // GitHub warns of larger files.
    constexpr qint64 mostKeptBytes = 50 << 20;
    const auto& wheel = situation.search.chosen;
    const bool isElsewhere =
        wheel && situation.project && !wheel->address.startsWith(situation.project->path({}));
    return isElsewhere && (wheel->isRemote() || wheel->bytes > mostKeptBytes) ? wheel->address
                                                                              : QString();
}

bool isPinnedAddress(const QString& address, const Project& project)
{
    const auto plain = [&](const QString& text) {
        const QString bare = text.section('#', 0, 0).remove(QRegularExpression(R"(^direct\+)"));
        return bare.startsWith("file:") ? QUrl(bare).toLocalFile()
               : bare.contains("://")   ? QUrl::fromPercentEncoding(bare.toUtf8())
                                        : QDir::cleanPath(QDir(project.folder).filePath(bare));
    };
    return mapped(project.pinnedAddresses, plain).contains(plain(address));
}

QString pinKeyOf(const Situation& situation)
{
    return situation.environment.abiTag() + '-' + wheelPlatformOf(situation.machine);
}

QList<PublishedWheel> pinnedWheelsOf(const Situation& situation)
{
    const QJsonObject choices = situation.project.value_or(Project()).choices;
    const QJsonValue pinned = choices["published"][pinKeyOf(situation)];
    const QString address = pinned["address"].toString();
    const QUrl url(address);
    const QString name = address.contains("://") ? url.fileName() : fileNameOf(address);
    if (!isNameOfWheel(name))
        return {};
    return {{name, address, Provenance::Pinned,
             address.contains("://") ? url.host() : parentOf(address),
             "sha256=" + pinned["sha256"].toString(), pinned["bytes"].toInteger()}};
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
            condaPlatformOf(situation.machine),
            addressToPin(situation)};
}

QString markerBeside(const WheelPin& pin, const QString& marker)
{
    // A pin for another system or Python, or an entry that has made way before.
    if (isMarkerOfPin(marker) || marker.contains(pin.otherwise))
        return marker;
    return marker.isEmpty() ? pin.otherwise : QString("(%1) and (%2)").arg(marker, pin.otherwise);
}

bool isMarkerOfPin(const QString& marker)
{
    static const QRegularExpression ofPin(
        R"(\Asys_platform == '\w+' and platform_machine == '\w+' and python_version == '[\d.]+'\z)");
    return marker.contains(ofPin);
}

QString markerWithoutPins(QString marker)
{
    static const QRegularExpression narrowed(
        R"(\A(?:\((.*)\) and \()?sys_platform != '\w+' or platform_machine != '\w+' or python_version != '[\d.]+'\)?\z)");
    for (auto match = narrowed.match(marker); match.hasMatch(); match = narrowed.match(marker))
        marker = match.captured(1);
    return marker;
}

QStringList keptWheelsOf(const Situation& situation)
{
    const QString platform = wheelPlatformOf(situation.machine);
    const QString pattern = QString("%1-*+*.h*-%2-*-*%3*_%4.whl")
                                .arg(situation.package.fileStem(), situation.environment.abiTag(),
                                     platform.section('_', 0, 0), platform.section('_', 1));
    return situation.project ? entriesOf(situation.project->path(projectWheels), pattern)
                             : QStringList();
}

bool hasSiblingWheel(const PackagePlan& plan, const QString& wheel)
{
    const QJsonObject& before = plan.project.value().choices;
    const QString start = plan.package.version + "+torch" +
                          majorMinor(plan.environment.torchVersion()).toString() + '.';
    const QString version = fileNameOf(wheel).section('-', 1, 1);
    return version.startsWith(start) &&
           version.contains(".cpu.") == (plan.toolchain.accelerator == Accelerator::Cuda) &&
           (plan.wheel || (before["source_stamp"].toString() == plan.wanted.carried.sourceStamp &&
                           before["set"] == choicesToSave(plan).value("set")));
}

QList<FileChange> editsOfPin(const PackagePlan& plan, const Project& project, const WheelPin& pin)
{
    if (plan.isKeptBeside)
        return {};
    const QByteArray manifest = manifestWith(pin, project);
    QList<FileChange> edits{{project.manifest, manifest, project.manifestContent}};
    edits.append({project.path(savedChoicesName),
                  QJsonDocument(choicesToShare(plan, project, pin)).toJson()});
    if (project.ignoresWheels && pin.address.isEmpty()) {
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
    const QStringList own = mapped(keptWheelsOf(plan), fileNameOf);
    for (const QString& wheel : project.wheels) {
        const QRegularExpression named(
            QRegularExpression::escape(wheel) + "|(?m)^" + QRegularExpression::escape(pin.package) +
            R"((\[.*\])?==)" +
            QRegularExpression::escape(wheel.section('-', 1, 1) + " ; " + pin.marker));
        const bool wasKept = own.contains(wheel) || textIn(project.manifestContent).contains(named);
        if (wheel != pin.fileName && wasKept && !textIn(manifest).contains(named) &&
            !hasSiblingWheel(plan, wheel))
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
    const QStringList stems = allCaptured(textIn(project.manifestContent), others);
    return without(distinct(mapped(stems, normalisedName)), QStringList{pin.package});
}

} // namespace opwright
