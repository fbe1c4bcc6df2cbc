#include "core/packages/recipes.h"
#include "core/projects/pin_removal.h"
#include "core/projects/project_change.h"
#include "core/projects/project_folders.h"
#include "core/rules/project_rules.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "projects.h"

#include <QJsonDocument>

namespace opwright {

PinRemoval Engine::pinRemovalFor(const QString& folder, const QString& spec) const
{
    const Context context = newContext();
    const QString package = spec.isEmpty() ? defaultPackage().name : normalisedName(spec);
    const QString root = absolutePath(
        folder.isEmpty() ? (currentProject().isEmpty() ? "." : currentProject()) : folder);
    const QString prefix = environmentsOfLock(root, context).value(0, root + "/.venv");
    const Project project = projectFor(root, package, {.prefix = prefix}, context).value();
    throwFirstError(project.problems);
    if (const QStringList pinned = pinnedPackagesOf(project); !pinned.contains(package))
        throw badInput(Cause::ProjectHasNoPin,
                       fact::name(package) + fact::path(project.manifest) + fact::found(pinned));

    PinRemoval removal{project, package, prefix};
    removal.edits.append(
        {project.manifest, manifestWithout(package, project), project.manifestContent});
    if (const QString file = project.path(savedChoicesName); !project.choices.isEmpty()) {
        const QJsonObject rest = withChoicesOf(package, {}, project.allChoices);
        // A file of choices that holds only its format is of no use.
        removal.edits.append(
            {file, rest.size() == 1 ? std::nullopt : std::optional(QJsonDocument(rest).toJson()),
             readFile(file)});
    }
    for (const QString& wheel : project.wheels) {
        if (isOwnVersion(wheel.section('-', 1, 1)))
            removal.edits.append({project.path(projectWheels + '/' + wheel), std::nullopt});
    }
    removal.locks = project.hasLock && !project.program.isEmpty();
    removal.changes = changesOfEdits(removal.edits);
    if (removal.locks)
        removal.changes << say(Say::RunLock, nameOf(project.tool), project.lockFile);
    removal.changes << say(Say::KeepUnpinnedFiles, project.path(".opwright"));
    return removal;
}

void Engine::apply(const PinRemoval& removal) const
{
    const auto changed = qScopeGuard([this] { forget(); });
    for (const FileChange& edit : removal.edits) {
        if (!edit.before.isEmpty() && readFile(edit.path) != edit.before)
            throw Failure(Cause::ChangedSinceReview, fact::path(edit.path));
    }
    JobContext context(newContext(), m_observer, textOf);
    ProjectChange change(removal.project, removal.prefix);
    change.apply(removal.edits, removal.package, removal.locks, context);
    change.commit();
}

} // namespace opwright
