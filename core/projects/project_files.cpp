#include "project_files.h"

#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/packages/recipes.h"
#include "core/store/stored_file.h"
#include "pin.h"

#include <QStandardPaths>
#include <QUrl>

namespace opwright {
namespace {

QString programOf(ProjectTool tool, const Environment& environment, const Host& host)
{
    // uv and pixi tell the programs that they start where they are.
    const QString told = host.variable(tool == ProjectTool::Uv ? "UV" : "PIXI_EXE");
    if (tool != ProjectTool::Poetry && isProgram(told))
        return told;
    return QStandardPaths::findExecutable(nameOf(tool),
                                          host.searchPath() + QStringList{host.home + "/.local/bin",
                                                                          host.home + "/.pixi/bin",
                                                                          environment.scriptsDir});
}

bool gitIgnores(const QString& folder, const QString& path, const Context& context)
{
    return runProgram(
               {context.findProgram("git"),
                {"-c", "core.fsmonitor=false", "check-ignore", "--quiet", "--no-index", path},
                context.variables,
                folder,
                30},
               context.cancel)
        .succeeded();
}

void readChoicesOf(const QString& package, Project& project)
{
    const QString file = project.path(savedChoicesName);
    contentOfProjectFile(file);
    if (!pathExists(file))
        return;
    const QJsonObject all = project.allChoices =
        parseStored(readText(file).toUtf8(), savedChoicesFormat, file);
    project.choices = choicesAmong(all, package);
    project.wheelPlaces = all[wheelPlacesKey].toVariant().toStringList();
    QVariantList ofPackages = all["packages"].toObject().toVariantMap().values();
    ofPackages << all.toVariantMap();
    for (const QVariant& own : std::as_const(ofPackages)) {
        for (const QVariant& wheel : valueAt(own, {"published"}).toMap())
            project.pinnedAddresses << valueAt(wheel, {"address"}).toString();
    }
}

} // namespace

Failure unreadableProjectFile(const QString& path, const Phrase& detail, int line)
{
    return badInput(Cause::ProjectFileUnreadable, fact::path(path) + fact::detail(detail) +
                                                      fact::line(line > 0 ? line : Phrase()));
}

QByteArray contentOfProjectFile(const QString& path, qint64 mostBytes)
{
    const QFileInfo file(path);
    if (file.exists() && (!file.isFile() || !file.isReadable()))
        throw unreadableProjectFile(path, say(Say::NoReadableFile));
    if (file.size() > mostBytes)
        throw unreadableProjectFile(path, say(Say::TooLarge, sizeText(mostBytes)));
    QByteArray content = readFile(path);
    if (const qsizetype at = ('\n' + content).indexOf("\n<<<<<<< "); at >= 0)
        throw unreadableProjectFile(path, say(Say::MergeConflict),
                                    static_cast<int>(content.left(at).count('\n')) + 1);
    return content;
}

QVariant treeOfProjectFile(const QString& path, qint64 mostBytes, bool isYaml)
{
    constexpr int mostValuesInLock = 5'000'000;
    const QByteArray content = contentOfProjectFile(path, mostBytes);
    // The projects' own tools take only UTF-8.
    if (content.contains('\0'))
        throw unreadableProjectFile(path, say(Say::NotUtf8));
    const Document document =
        isYaml ? parseYaml(QString::fromUtf8(content), mostValuesInLock) : parseToml(content);
    if (!document.problem.isEmpty())
        throw unreadableProjectFile(path, document.problem, document.line);
    return document.root;
}

bool ProjectReader::holdsBesidePin(QString marker) const
{
    static const QRegularExpression elsewhere(
        R"(sys_platform != '\w+' or platform_machine != '\w+' or python_version != '[\d.]+')");
    return markerHolds(marker.replace(elsewhere, "'' == ''"), markerValues);
}

void ProjectReader::add(const Requirement& dependency, const QString& file,
                        const QString& part) const
{
    if (!holdsBesidePin(dependency.marker))
        return;
    project.required << dependency.name;
    if (dependency.name == package && part != "dependency-groups.opwright")
        project.requiringParts << part;
    if (!QStringList{package, "torch", "python"}.contains(dependency.name))
        return;
    // A pin says what was built, and not what the user asks for.
    static const QRegularExpression ofPin(
        R"((?:^==|^wheels/[^-]+-)(\d[^-+]*\+[^-]*\.h[0-9a-f]{8}))");
    const QString ofWheel = captured(QUrl::fromPercentEncoding(dependency.address.toUtf8()),
                                     R"(-(\d[^-/]*)-[^/]*\.whl\b)");
    const QString pinned = isPinnedAddress(dependency.address, project)
                               ? ofWheel
                               : ofPin.match(dependency.address + dependency.specifier).captured(1);
    if (!pinned.isEmpty()) {
        if (!pathExists(project.lockFile)) {
            project.locked[dependency.name] << pinned;
            project.locksWheel = true;
        }
        return;
    }
    addSource(dependency.name, dependency.address);
    const Demand demand{file, dependency.name,
                        ofWheel.isEmpty() ? dependency.specifier : "==" + ofWheel, part};
    if (!demand.specifier.isEmpty() && !project.demands.contains(demand))
        project.demands << demand;
}

void ProjectReader::addSource(const QString& name, const QString& source) const
{
    // A wheel only stands for its release.
    if (name == package && !source.isEmpty() && !source.contains(".whl"))
        project.otherSource = withoutCredentials(source);
}

Project readProject(Project project, const QString& package, const Environment& environment,
                    const Machine& machine, const Context& context)
{
    const QString stem = QString(package).replace('-', '_');
    const ProjectReader reader{project, package, markerValuesOf(machine, environment.version),
                               condaPlatformOf(machine)};
    const auto read = [&](const std::function<void()>& part) {
        if (const auto failure = failureOf(part))
            addMissing(project.problems, {failure->finding});
    };
    // First, as they tell the pins from the user's own entries.
    read([&] { readChoicesOf(package, project); });
    read([&] { reader.readManifests(); });
    // A requirements file beside a lock file is at most a copy of it.
    if (project.lockFile.isEmpty()) {
        read([&] { reader.readRequirementsFiles(); });
        read([&] { reader.readOtherFiles(); });
    } else if (project.hasLock) {
        read([&] { reader.readLockFile(); });
    }
    read([&] { project.manifestContent = contentOfProjectFile(project.manifest); });
    const QString version = project.choices.value("version").toString();
    if (const QString hash = project.choices.value("sha256").toString();
        !hash.isEmpty() && !project.hashes.contains(version))
        project.hashes[version] << hash;

    project.program =
        project.lockFile.isEmpty() ? QString() : programOf(project.tool, environment, context);
    project.wheels = mapped(entriesOf(project.path(projectWheels), stem + "-*.whl"), fileNameOf);
    project.isWritable =
        canWrite(project.folder) && canWrite(project.path(projectWheels)) &&
        std::ranges::all_of(
            QStringList{project.manifest, project.lockFile},
            [](const QString& file) { return !pathExists(file) || QFileInfo(file).isWritable(); });
    project.ignoreContent = readSettingsFile(project.path(projectIgnoreFile));
    project.ignoresWheels =
        gitIgnores(project.folder, projectWheels + '/' + stem + "-0.whl", context);
    return project;
}

} // namespace opwright
