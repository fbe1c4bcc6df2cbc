#include "project_folders.h"

#include "core/base/json_values.h"
#include "core/formats/distributions.h"
#include "core/formats/document.h"

#include <QCryptographicHash>
#include <QDir>

#include <filesystem>

namespace opwright {
namespace {

bool hasAny(const QString& folder, const QStringList& names)
{
    return std::ranges::any_of(
        names, [&](const QString& name) { return pathExists(folder + '/' + name); });
}

/// The folder and its parents, up to one such as /tmp, in which anyone can put a project's files.
QStringList foldersFrom(const QString& start)
{
    QStringList folders;
    for (QString folder = start; !folders.contains(folder); folder = parentOf(folder)) {
        std::error_code ignored;
        const auto modes = std::filesystem::status(folder.toStdU16String(), ignored).permissions();
        if (!ignored &&
            (modes & std::filesystem::perms::sticky_bit) != std::filesystem::perms::none &&
            !platform::isWindows())
            break;
        folders << folder;
    }
    return folders;
}

/// The part of an environment's name by which Poetry knows whose it is.
QString poetryMarkOf(const QString& folder)
{
    QString path = QDir::toNativeSeparators(QFileInfo(folder).canonicalFilePath());
    if (platform::isWindows())
        path = path.toLower();
    return '-' +
           QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha256)
               .toBase64(QByteArray::Base64UrlEncoding)
               .left(8) +
           "-py";
}

QStringList environmentsOf(const Project& project, const Host& host)
{
    if (project.tool == ProjectTool::Pixi)
        return {project.path(".pixi/envs/" + project.pixiEnvironment)};
    if (project.tool == ProjectTool::Uv) {
        const QString chosen = host.variable("UV_PROJECT_ENVIRONMENT");
        return {
            QDir::cleanPath(QDir(project.folder).filePath(chosen.isEmpty() ? ".venv" : chosen))};
    }
    const QString parent = poetryEnvironmentsFolder(host);
    QStringList found = entriesOf(parent).filter(poetryMarkOf(project.folder));
    // `poetry env use` notes which of them it is.
    const QVariant inUse = parseToml(readSettingsFile(parent + "/envs.toml")).root;
    std::stable_partition(found.begin(), found.end(), [&](const QString& prefix) {
        return prefix.section("-py", -1) ==
               valueAt(inUse, {fileNameOf(prefix).section("-py", 0, -2), "minor"});
    });
    return QStringList{project.path(".venv")} + found;
}

bool syncs(const Project& project, const Environment& environment, const Host& host)
{
    const auto real = [](const QString& path) {
        return pathExists(path) ? QFileInfo(path).canonicalFilePath() : path;
    };
    const QString& prefix = environment.prefix;
    // Who made it decides where a project has the lock files of two tools.
    const QString installer =
        readText(distributionsIn(environment.sitePackages).value("torch") + "/INSTALLER");
    const bool isPoetrys = installer.startsWith("Poetry");
    if (project.tool == ProjectTool::Uv && isPoetrys && hasAny(project.folder, {"poetry.lock"}))
        return false;
    if (mapped(environmentsOf(project, host), real).contains(real(prefix)))
        return true;
    if (project.tool == ProjectTool::Pixi)
        return readJson(prefix + "/conda-meta/pixi").value("manifest_path") == project.manifest;
    // Poetry also installs into whichever environment is activated.
    static const QRegularExpression ofAProject(R"(-[\w-]{8}-py\d+\.\d+$)");
    return project.tool == ProjectTool::Poetry && (prefix.contains(poetryMarkOf(project.folder)) ||
                                                   (isPoetrys && !prefix.contains(ofAProject)));
}

} // namespace

QList<Project> projectsOfToolsIn(const QString& folder)
{
    QList<Project> projects;
    for (const ProjectTool tool : {ProjectTool::Uv, ProjectTool::Poetry, ProjectTool::Pixi}) {
        const bool hasOwnManifest = tool == ProjectTool::Pixi && hasAny(folder, {"pixi.toml"});
        Project project{folder, tool, folder + (hasOwnManifest ? "/pixi.toml" : "/pyproject.toml"),
                        folder + '/' + nameOf(tool) + ".lock"};
        project.hasLock = pathExists(project.lockFile);
        if (pathExists(project.manifest))
            projects << project;
    }
    if (std::ranges::any_of(projects, &Project::hasLock))
        return filtered(projects, &Project::hasLock);
    // Without a lock file, the tool's own settings show whose project it is.
    return filtered(projects,
                    [](const Project& each) {
                        const QString text = readText(each.manifest);
                        return each.manifest.endsWith("/pixi.toml") ||
                               (text.contains("[tool." + nameOf(each.tool)) &&
                                (each.tool != ProjectTool::Uv || text.contains("[project]")));
                    })
        .mid(0, 1);
}

QList<Project> lockedProjectsAround(const QString& start)
{
    QList<Project> unlocked;
    for (const QString& folder : foldersFrom(start)) {
        QList<Project> projects = projectsOfToolsIn(folder);
        if (std::ranges::any_of(projects, &Project::hasLock))
            return projects;
        if (unlocked.isEmpty())
            unlocked = projects;
    }
    return unlocked;
}

QString projectAround(const QString& folder, const Host& host)
{
    for (const QString& each : foldersFrom(folder)) {
        // The home folder has settings of the same names.
        if (each != host.home && hasAny(each, {"pyproject.toml", "pixi.toml", "requirements.txt",
                                               "environment.yml", "pylock.toml", savedChoicesName,
                                               ".venv", "venv/pyvenv.cfg", ".idea", ".vscode"}))
            return each;
    }
    return {};
}

QStringList environmentsOfLock(const QString& folder, const Host& host)
{
    const QString root = projectAround(folder, host);
    const QList<Project> projects = root.isEmpty() ? QList<Project>() : lockedProjectsAround(root);
    return concatenated(projects,
                        [&](const Project& project) { return environmentsOf(project, host); });
}

std::optional<Project> findProject(const Environment& environment, const QString& named,
                                   const Host& host)
{
    const QString& prefix = environment.prefix;
    const QJsonObject ofPixi = readJson(prefix + "/conda-meta/pixi");
    // An environment that lies elsewhere leads to its project if that is installed in it.
    QStringList starts =
        nonEmpty(QStringList{prefix, named, QDir::currentPath(),
                             parentOf(ofPixi["manifest_path"].toString(prefix))} +
                 filtered(environment.importPaths, [&](const QString& path) {
                     return !path.startsWith(prefix) && !path.startsWith(environment.base.prefix);
                 }));
    for (Project project : concatenated(starts, lockedProjectsAround)) {
        project.pixiEnvironment = ofPixi["environment_name"].toString(fileNameOf(prefix));
        project.syncsEnvironment = syncs(project, environment, host);
        // The named one goes first, unless the two are parts of one tree.
        const bool isOther =
            !named.isEmpty() && !foldersFrom(named).contains(project.folder) &&
            !foldersFrom(project.folder).contains(named) &&
            QFileInfo(named).canonicalFilePath() != QFileInfo(project.folder).canonicalFilePath();
        if (project.syncsEnvironment && !isOther)
            return project;
    }

    const QString beside = foldersFrom(parentOf(prefix)).value(0);
    const bool liesInOne =
        beside == parentOf(prefix) &&
        (hasAny(beside, {"pyproject.toml", "requirements.txt", "constraints.txt", "environment.yml",
                         "pylock.toml", "setup.py", savedChoicesName}) ||
         !entriesOf(beside, "requirements*").isEmpty());
    if (named.isEmpty() && !liesInOne)
        return std::nullopt;
    const QString folder = named.isEmpty() ? beside : named;
    return projectsOfToolsIn(folder).value(
        0, {.folder = folder, .manifest = folder + "/requirements.txt"});
}

QString poetryEnvironmentsIn(const QString& configToml)
{
    return valueAt(parseToml(readText(configToml).toUtf8()).root, {"virtualenvs", "path"})
        .toString();
}

QString poetryEnvironmentsFolder(const Host& host)
{
    const platform::Places& usual = host.places;
    const QString cache = host.folderIn("POETRY_CACHE_DIR", usual.poetryCache);
    QString chosen = poetryEnvironmentsIn(host.folderIn("POETRY_CONFIG_DIR", usual.poetrySettings) +
                                          "/config.toml");
    chosen = chosen.isEmpty() ? cache + "/virtualenvs"
                              : absolutePath(chosen.replace("{cache-dir}", cache));
    return host.folderIn("POETRY_VIRTUALENVS_PATH", chosen);
}

} // namespace opwright
