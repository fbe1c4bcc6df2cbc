#include "pin.h"

#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "pin_in_requirements.h"
#include "pin_in_toml.h"
#include "saved_choices.h"

#include <QJsonDocument>
#include <QTextStream>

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
    const QStringList stems = allCaptured(textIn(project.manifestContent), others);
    return without(distinct(mapped(stems, normalisedName)), QStringList{pin.package});
}

} // namespace opwright
