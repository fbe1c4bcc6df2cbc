#include "declaring_files.h"

#include "core/base/files.h"
#include "core/formats/document.h"
#include "environment_file.h"
#include "project_files.h"
#include "project_folders.h"

namespace opwright {
namespace {

/// A setup.py, or a pyproject.toml that has more than the settings of tools. Empty if neither.
QString packageFileIn(const QString& folder)
{
    const QVariant pyproject = treeOfProjectFile(folder + "/pyproject.toml");
    const auto has = [&](const QStringList& path) { return !valueAt(pyproject, path).isNull(); };
    if (has({"project"}) || has({"dependency-groups"}) || has({"tool", "poetry"}))
        return folder + "/pyproject.toml";
    if (pathExists(folder + "/setup.py"))
        return folder + "/setup.py";
    return readText(folder + "/setup.cfg").contains("install_requires") ? folder + "/setup.cfg"
                                                                        : QString();
}

QStringList requirementsFilesIn(const QString& folder)
{
    const QStringList all =
        entriesOf(folder, "*requirements*.txt") + entriesOf(folder + "/requirements", "*.txt");
    return filtered(all, [](const QString& file) { return QFileInfo(file).isFile(); });
}

QStringList environmentFilesIn(const QString& folder)
{
    return entriesOf(folder, "*.y*ml").filter(QRegularExpression(R"(/(env|conda)[^/]*\.ya?ml$)"));
}

QList<Project> toolProjectsOf(const QString& folder)
{
    if (QList<Project> own = projectsOfToolsIn(folder); std::ranges::any_of(own, &Project::hasLock))
        return own;
    const QList<Project> above =
        filtered(lockedProjectsAround(parentOf(folder)), [&](const Project& each) {
            return each.tool == ProjectTool::Uv && pathExists(folder + "/pyproject.toml") &&
                   readText(each.manifest).contains("workspace") &&
                   readFileUpTo(each.lockFile, largestRecord)
                       .contains('"' + folder.mid(each.folder.size() + 1).toUtf8() + '"');
        });
    return above.isEmpty() ? projectsOfToolsIn(folder) : above;
}

/// The name by which the user would choose that project.
QString leadingFileOf(const Project& project)
{
    return project.hasLock ? project.lockFile : project.manifest;
}

[[noreturn]] void refuseSeveral(const QString& folder, QStringList files)
{
    throw badInput(Cause::ProjectFilesSeveral,
                   fact::path(folder) +
                       fact::found(files.replaceInStrings(folder + '/', QString())));
}

QStringList usualFiles(const QString& folder, const QList<Project>& projects,
                       std::optional<bool> prefersConda)
{
    QStringList locks = mapped(projects, leadingFileOf);
    // A pylock.toml beside another lock file is an export of that.
    if (pathExists(folder + "/pylock.toml") && std::ranges::none_of(projects, &Project::hasLock))
        locks = {folder + "/pylock.toml"};
    if (locks.size() > 1)
        refuseSeveral(folder, locks);
    if (!locks.isEmpty())
        return locks;

    const QString package = packageFileIn(folder);
    const QStringList lists = requirementsFilesIn(folder);
    QStringList forPip = lists.filter(QRegularExpression(R"(/requirements\.txt$)")).mid(0, 1);
    if (forPip.isEmpty() && package.isEmpty())
        forPip = lists;
    const QString usual = environmentFileIn(folder);
    const QStringList forConda = usual.isEmpty() ? environmentFilesIn(folder) : QStringList{usual};
    const bool isIncluded = forPip.size() == 1 && !usual.isEmpty() &&
                            readText(usual).contains(fileNameOf(forPip.first()));
    const bool takesConda =
        !forConda.isEmpty() && (forPip.isEmpty() || isIncluded || prefersConda.value_or(false));
    if (!takesConda && !forConda.isEmpty() && !prefersConda)
        refuseSeveral(folder, forPip + forConda);
    const QStringList chosen = takesConda ? forConda : forPip;
    if (chosen.size() > 1)
        refuseSeveral(folder, chosen);
    return nonEmpty(chosen + QStringList{package});
}

} // namespace

bool isDeclaringFile(const QString& path)
{
    return path.contains(QRegularExpression(R"(\.(txt|in|ya?ml|toml|lock)$|/setup\.(py|cfg)$)"));
}

bool declaresPackages(const QString& folder)
{
    const QStringList names{"setup.py", "pixi.toml", "pylock.toml"};
    return std::ranges::any_of(
               names, [&](const QString& name) { return pathExists(folder + '/' + name); }) ||
           readText(folder + "/pyproject.toml").contains("dependenc") ||
           readText(folder + "/setup.cfg").contains("install_requires") ||
           !(requirementsFilesIn(folder) + environmentFilesIn(folder)).isEmpty();
}

DeclaringFiles chooseDeclaringFiles(const QString& folder, const SetupChoices& choices,
                                    std::optional<bool> prefersConda)
{
    const QList<Project> projects = toolProjectsOf(folder);
    DeclaringFiles files;
    for (const QString& name : choices.files) {
        const QString inProject = QDir::cleanPath(QDir(folder).filePath(name));
        files.chosen << (pathExists(inProject) || !pathExists(absolutePath(name))
                             ? inProject
                             : absolutePath(name));
        if (!QFileInfo(files.chosen.last()).isFile())
            throw unreadableProjectFile(files.chosen.last(), say(Say::NoReadableFile));
    }
    files.chosen = choices.files.isEmpty() ? usualFiles(folder, projects, prefersConda)
                                           : distinct(files.chosen);

    const Project* ofTool = firstWhere(projects, [&](const Project& each) {
        return files.chosen.contains(each.lockFile) || files.chosen.contains(each.manifest);
    });
    const QStringList pylocks =
        files.chosen.filter(QRegularExpression(R"(/pylock\.([^./]+\.)?toml$)"));
    if (ofTool) {
        files.kind = ofTool->tool == ProjectTool::Uv       ? ProjectKind::Uv
                     : ofTool->tool == ProjectTool::Poetry ? ProjectKind::Poetry
                                                           : ProjectKind::Pixi;
        files.lockFile = ofTool->lockFile;
        const QString manifest =
            ofTool->folder == folder ? ofTool->manifest : folder + "/pyproject.toml";
        files.chosen =
            distinct(filtered(QStringList{ofTool->lockFile, manifest}, pathExists) + files.chosen);
    } else if (!pylocks.isEmpty()) {
        files.kind = ProjectKind::Pylock;
        files.lockFile = pylocks.first();
    } else if (!files.chosen.filter(QRegularExpression(R"(\.ya?ml$)")).isEmpty()) {
        files.kind = ProjectKind::Conda;
    }
    files.unused = without(filtered(mapped(projects, &Project::lockFile), pathExists) +
                               entriesOf(folder, "pylock*.toml") + requirementsFilesIn(folder) +
                               environmentFilesIn(folder) + entriesOf(folder, "Pipfile"),
                           files.chosen);
    return files;
}

} // namespace opwright
