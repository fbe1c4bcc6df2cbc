#include "groundwork_steps.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/formats/document.h"
#include "core/projects/declarations.h"
#include "core/projects/project_change.h"
#include "core/python/installer_settings.h"
#include "core/python/package_tools.h"
#include "installer.h"
#include "resolver.h"

#include <QUrl>

namespace opwright {
namespace {

void requireTool(const ProcessResult& outcome, const QString& tool)
{
    if (!outcome.succeeded())
        throw Failure(Cause::ProjectToolFailed,
                      fact::tool(fileNameOf(tool)) + fact::detail(firstError(outcome)));
}

/// uv takes the very file that the lock names, and counts it as its index's.
QString pylockEntryOf(const Dependency& each)
{
    const QString& address = each.file.address;
    const QString file = QString("{ %1 = %2, hashes = { sha256 = %3 } }")
                             .arg(address.contains("://") ? "url" : "path", quotedForToml(address),
                                  quotedForToml(each.file.hashes.first()));
    return QString("[[packages]]\nname = %1\nversion = %2\n")
               .arg(quotedForToml(each.name), quotedForToml(each.version)) +
           (each.file.isWheel ? "wheels = [" + file + ']' : "sdist = " + file);
}

QString requirementLineOf(const Dependency& each)
{
    QString line = each.name + (each.version.isEmpty() ? "" : "==" + each.version);
    if (each.kind != Origin::Kind::Index) {
        const QString address = each.source.contains("://")
                                    ? each.source
                                    : QUrl::fromLocalFile(each.source).toString(QUrl::FullyEncoded);
        // Only its build knows a folder's name for sure.
        line = each.isEditable ? "-e " + address
               : each.kind == Origin::Kind::Folder || each.kind == Origin::Kind::Git
                   ? address
                   : each.name + " @ " + address;
    }
    for (const QString& hash : each.file.hashes)
        line += " --hash=sha256:" + hash;
    return line.remove('\n');
}

/// The packages that one run of the installer can take.
struct Batch {
    bool byAddress = false;
    bool isBesideTorch = false;
    Indexes indexes;
    QList<Dependency> dependencies;
};

/// Wheels come first, as a source's build may need them. pip wants a hash for all or for none.
QList<Batch> batchesOf(const QList<Dependency>& dependencies, const Groundwork& groundwork)
{
    const Project project = groundwork.situation.project.value_or(Project());
    QMap<std::tuple<bool, bool, bool, QStringList>, Batch> batches;
    for (const Dependency& each : dependencies) {
        const bool byAddress = !groundwork.uv.isEmpty() && !each.file.address.isEmpty();
        const bool isBesideTorch = each.making == Making::BesideTorch;
        const Indexes indexes = byAddress ? project.indexes : indexesOf(each, project);
        Batch& batch = batches[{isBesideTorch, each.file.hashes.isEmpty(), byAddress,
                                indexes.main + indexes.links}];
        batch.byAddress = byAddress;
        batch.isBesideTorch = isBesideTorch;
        batch.indexes = indexes;
        batch.dependencies << each;
    }
    return batches.values();
}

Failure failureOfBatch(const ProcessResult& outcome, const Batch& batch,
                       const Declaration& declaration)
{
    // The package that fails is the last that the installer's errors name.
    const QString named =
        allCaptured(
            outcome.output,
            R"((?:Failed to (?:\w+ and )?\w+|wheel for|requirement|distribution found for) [`']?([\w.-]+))")
            .value(0);
    const Dependency* blamed = firstWhere(batch.dependencies, [&](const Dependency& each) {
        return each.name == normalisedName(named) ||
               (!each.source.isEmpty() && batch.dependencies.size() == 1);
    });
    const Place place = blamed ? placeOf(blamed->name, blamed->source, declaration) : Place();
    const Phrase what = blamed ? blamed->title() : say(Say::ProjectsPackages);
    Finding finding = explainFailure(outcome, Cause::InstallFailed, fact::what(what), {}).first();
    // An installer's first error only says that the build has failed. The build's own says why.
    if (const QStringList raised = allCaptured(outcome.output, R"(^\s+([\w.]+Error: .+))");
        finding.is(Cause::InstallFailed) && !raised.isEmpty())
        finding.facts.set(Fact::Detail, raised.last());
    finding.facts += fact::title(what) + fact::otherPackage(blamed ? blamed->name : "package") +
                     fact::declaredAt(place.shown());
    return Failure(finding);
}

void installBatch(const Batch& batch, const Groundwork& groundwork, Transaction* transaction,
                  JobContext& context)
{
    Situation situation = groundwork.situation;
    const bool byUv = !groundwork.uv.isEmpty();
    situation.machine.programs.uv = groundwork.uv;
    if (byUv)
        situation.environment.packages.remove("pip");
    const ScratchFolder scratch(context);
    const QString file = scratch.path(batch.byAddress ? "pylock.toml" : "requirements.txt");
    const QStringList lines = batch.byAddress
                                  ? QStringList{"lock-version = '1.0'", "created-by = 'opwright'"} +
                                        mapped(batch.dependencies, pylockEntryOf)
                                  : mapped(batch.dependencies, requirementLineOf);
    writeScratchFile(file, lines.join('\n').toUtf8());
    QStringList words{"--no-deps", "--requirement", file};
    if (batch.isBesideTorch)
        words << "--no-build-isolation";
    if (!byUv)
        words << "--no-compile";
    if (byUv && InstallerSettings(situation.environment, context, batch.indexes).usesNoIndex())
        words << "--no-index";
    const QString stage = transaction ? transaction->beginStage() : QString();
    Command command = transaction
                          ? stagingCommand(situation, stage, words, scratch, context, batch.indexes)
                          : pipCommand(situation.machine, situation.environment, words, scratch,
                                       context, batch.indexes);
    // uv finds the project's settings for builds there.
    if (byUv)
        command.directory = groundwork.declaration.folder;
    if (byUv && groundwork.declaration.kind != ProjectKind::Uv &&
        !command.environment.contains("UV_INDEX_STRATEGY") &&
        !InstallerSettings(situation.environment, context, batch.indexes).firstIndexWins())
        command.environment.insert("UV_INDEX_STRATEGY", "unsafe-best-match");
    if (const ProcessResult outcome = context.run(command); !outcome.succeeded())
        throw failureOfBatch(outcome, batch, groundwork.declaration);
    if (!byUv)
        compileBytecode(situation, transaction ? stage : situation.environment.sitePackages,
                        context);
    if (transaction)
        transaction->swapIn();
}

} // namespace

void fetchSubmodules(const Declaration& declaration, JobContext& context)
{
    for (const QString& submodule : declaration.tree.emptySubmodules) {
        const QString name = submodule.mid(declaration.folder.size() + 1);
        context.startStage(say(Say::FetchingSubmodule, name));
        // In its own folder, git finds the repository that has the submodule, however deep that
        // lies.
        Command git{context.findProgram("git"),
                    {"submodule", "update", "--init", "--recursive", "--", fileNameOf(submodule)},
                    context.variables,
                    parentOf(submodule)};
        git.environment.insert("GIT_TERMINAL_PROMPT", "0");
        const ProcessResult outcome = context.run(git);
        if (outcome.succeeded() && !entriesOf(submodule).isEmpty())
            continue;
        const QString file = declaration.folder + "/.gitmodules";
        const int line = lineNaming(name, file);
        const QString fatal = captured(outcome.output, "^fatal: (.+)");
        throw Failure(Cause::SubmoduleUnreachable,
                      fact::name(name) + fact::path(file) + fact::line(line > 0 ? line : Phrase()) +
                          fact::detail(fatal.isEmpty() ? firstError(outcome) : fatal));
    }
}

void makeProjectEnvironment(const Groundwork& groundwork, JobContext& context)
{
    const Situation& situation = groundwork.situation;
    const QString& folder = situation.environment.prefix;
    const ProjectKind kind = groundwork.declaration.kind;
    const QString python = groundwork.lacksPython
                               ? majorMinor(situation.environment.version).toString()
                               : situation.request.python;
    context.startStage(say(Say::CreatingEnvironment));
    if (kind == ProjectKind::Conda) {
        // With this, conda takes a folder that is not empty for an environment.
        writeFile(folder + "/conda-meta/history", {});
        installWithConda(groundwork, context);
        return;
    }
    Command command{python, {"-m", "venv", folder}, context.cleanVariables(), QDir::rootPath()};
    if (kind == ProjectKind::Uv || groundwork.lacksPython ||
        !situation.environment.base.canMakeVenv) {
        command = {groundwork.uv,
                   {"venv", "--allow-existing", "--no-project", "--python", python, folder},
                   context.variables,
                   QDir::rootPath()};
        if (kind != ProjectKind::Uv)
            command.arguments << "--seed";
    } else if (kind == ProjectKind::Poetry && !groundwork.tool.isEmpty() &&
               folder == groundwork.declaration.folder + "/.venv") {
        command = toolCommand(situation.project.value(), {"env", "use", "--no-ansi", python}, {},
                              context);
        command.environment.insert("POETRY_VIRTUALENVS_IN_PROJECT", "true");
        for (const char* name : {"VIRTUAL_ENV", "CONDA_PREFIX"})
            command.environment.remove(name);
        removeEntry(folder);
    }
    requireTool(context.run(command), command.program);
    writeFile(halfMadeMark(folder), {});
    if (!pathExists(folder + "/.gitignore"))
        writeFile(folder + "/.gitignore", "*\n");
}

void installWithConda(const Groundwork& groundwork, JobContext& context)
{
    const Declaration& declaration = groundwork.declaration;
    QStringList words{"install", "--yes", "--prefix", groundwork.situation.environment.prefix};
    if (declaration.conda.channels.contains("nodefaults"))
        words << "--override-channels";
    for (const QString& channel : without(declaration.conda.channels, QStringList{"nodefaults"}))
        words << "--channel" << channel;
    context.startStage(say(Say::InstallingWith, fileNameOf(groundwork.tool)));
    const ProcessResult outcome = context.run(
        {groundwork.tool, words + declaration.conda.specs, context.variables, declaration.folder});
    const QString errors = outcome.output.mid(std::max<qsizetype>(
        0, outcome.output.indexOf(QRegularExpression("(?i)error|could not solve"))));
    const QList<Dependency> pending = groundwork.pendingOfConda();
    const Dependency* blamed = firstWhere(pending, [&](const Dependency& each) {
        return errors.contains(
            QRegularExpression(R"((?<![\w./-])(py)?)" + QRegularExpression::escape(each.name) +
                               R"([ =<>].*(does not exist|not installable|requires)|- )" +
                               QRegularExpression::escape(each.source) + "\n"));
    });
    const Place place = blamed ? Place{declaration.files.first(),
                                       lineNaming(blamed->source, declaration.files.first())}
                               : Place();
    addingFacts(fact::name(blamed ? blamed->source : QString()) + fact::declaredAt(place.shown()),
                [&] { requireTool(outcome, groundwork.tool); });
}

void installWithPixi(const Groundwork& groundwork, JobContext& context)
{
    const Project& project = groundwork.situation.project.value();
    QStringList words{"install", "--frozen", "--environment",
                      fileNameOf(groundwork.situation.environment.prefix)};
    for (const Dependency& each : filtered(groundwork.dependencies, &Dependency::isCompiled))
        words << "--skip" << each.name;
    context.startStage(say(Say::InstallingWith, "pixi"));
    requireTool(context.run(toolCommand(project, words, {}, context)), project.program);
}

void installPlain(const QList<Dependency>& dependencies, const Groundwork& groundwork,
                  Transaction* transaction, JobContext& context)
{
    context.startStage(say(Say::InstallingWith, groundwork.uv.isEmpty() ? "pip" : "uv"));
    for (const Batch& batch : batchesOf(dependencies, groundwork))
        installBatch(batch, groundwork, transaction, context);
}

} // namespace opwright
