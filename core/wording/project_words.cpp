#include "project_words.h"

#include "core/base/files.h"
#include "core/base/shell.h"
#include "wording.h"

#include <QDir>

namespace opwright {
namespace {

QString wordForStanding(const Dependency& dependency)
{
    if (dependency.isMet())
        return Text::tr("in place");
    if (dependency.standing == Standing::Stale)
        return Text::tr("stale");
    return dependency.isCompiled() ? Text::tr("to build") : Text::tr("to install");
}

QString remarkOnDependency(const Dependency& dependency)
{
    if (dependency.standing == Standing::Differs)
        return Text::tr("%1 is installed").arg(dependency.installed);
    return dependency.reason.isEmpty() && dependency.isEditable ? Text::tr("editable")
                                                                : textOf(dependency.reason);
}

/// The tool's own way to run a command, where that keeps every build in place.
QStringList runnerOfTool(const Plan& plan, const JobResult& result)
{
    const Groundwork& work = plan.groundwork.value();
    const Project& project = work.situation.project.value();
    const SetupChoices& choices = plan.common().request.setup.value();
    const QString manifest = readText(project.manifest);
    const auto wouldBeReplaced = [&](const Dependency& each) {
        const PackagePlan* own = firstWhere(
            plan.packages, [&](const PackagePlan& other) { return other.name() == each.name; });
        return each.isCompiled() &&
               ((own && own->isKeptBeside) ||
                !manifest.contains(QRegularExpression('/' + QString(each.name).replace('-', '_') +
                                                      R"(-[^/]+\.whl)")));
    };
    if (project.program.isEmpty() || !project.syncsEnvironment || !pathExists(project.lockFile) ||
        !choices.torch.isEmpty() || !choices.added.isEmpty() || result.status != Status::Done ||
        std::ranges::any_of(work.dependencies, wouldBeReplaced))
        return {};
    const QString& folder = work.declaration.folder;
    const bool isElsewhere = QDir::currentPath() != folder;
    if (project.tool == ProjectTool::Poetry)
        return isElsewhere ? QStringList{"poetry", "--directory", folder, "run"}
                           : QStringList{"poetry", "run"};
    QStringList words{nameOf(project.tool), "run"};
    if (isElsewhere)
        words << (project.tool == ProjectTool::Uv ? "--project" : "--manifest-path") << folder;
    if (project.tool == ProjectTool::Pixi)
        return project.pixiEnvironment == "default"
                   ? words
                   : words << "--environment" << project.pixiEnvironment;
    for (const QString& extra : choices.extras)
        words << "--extra" << extra;
    for (const QString& group : choices.groups)
        words << "--group" << group;
    return words;
}

} // namespace

QString titleOfNeeds(const Groundwork& groundwork)
{
    const Declaration& declaration = groundwork.declaration;
    const QStringList names = mapped(declaration.files, [&](const QString& file) {
        return QDir(declaration.folder).relativeFilePath(file);
    });
    return names.isEmpty() ? Text::tr("What the project needs")
                           : Text::tr("What the project needs, by %1").arg(names.join(", "));
}

QList<QStringList> rowsOfNeeds(const Groundwork& groundwork)
{
    const auto hasOwnRow = [](const Dependency& each) {
        return each.isCompiled() || each.name == "torch" || each.name == "pytorch";
    };
    QList<Dependency> shown = filtered(groundwork.dependencies, hasOwnRow);
    std::stable_partition(shown.begin(), shown.end(), std::not_fn(&Dependency::isCompiled));
    QList<QStringList> rows = mapped(shown, [](const Dependency& each) {
        return QStringList{each.title(), wordForStanding(each), remarkOnDependency(each)};
    });
    const QList<Dependency> others = filtered(groundwork.dependencies, std::not_fn(hasOwnRow));
    const qsizetype pending = filtered(others, std::not_fn(&Dependency::isMet)).size();
    if (!others.isEmpty())
        rows << QStringList{Text::tr("other packages: %1").arg(others.size()),
                            pending == 0               ? Text::tr("in place")
                            : pending == others.size() ? Text::tr("all to install")
                                                       : Text::tr("%1 to install").arg(pending),
                            {}};
    return rows;
}

QStringList partOptionsOf(const Project& project)
{
    const QStringList& parts = project.requiringParts;
    if (project.tool == ProjectTool::Pixi || parts.isEmpty() || parts.contains(QString()) ||
        parts.contains("dependency-groups.dev"))
        return {};
    const QString name = parts.first().section('.', -1);
    if (parts.first().startsWith("dependency-groups."))
        return project.tool == ProjectTool::Uv ? QStringList{"--group", name} : QStringList();
    return {project.tool == ProjectTool::Uv ? "--extra" : "--extras", name};
}

Fix runningStepOf(const Plan& plan, const JobResult& result)
{
    const Situation& common = plan.common();
    QStringList words = runnerOfTool(plan, result);
    if (words.isEmpty())
        words = {"opwright", "run", "--python", common.environment.python, "--"};
    return {Text::tr("Run the project's code. Its script goes after python."),
            commandLine(words << "python", common.machine.shell)};
}

Findings findingsOf(const QList<RunTimeCompiler>& compilers, const QString& python)
{
    Findings findings;
    for (const RunTimeCompiler& each : compilers) {
        if (!each.problem.isEmpty())
            findings << makeFinding(Cause::RunTimeCompilerFails, fact::name(each.name) +
                                                                     fact::detail(each.problem) +
                                                                     fact::python(python));
    }
    return findings;
}

QString workingText(const QList<RunTimeCompiler>& compilers)
{
    const QStringList names = mapped(
        filtered(compilers, [](const RunTimeCompiler& each) { return each.problem.isEmpty(); }),
        &RunTimeCompiler::name);
    return names.isEmpty() ? QString()
                           : Text::tr("These compile at run time, and their tools work: %1.")
                                 .arg(names.join(", "));
}

} // namespace opwright
