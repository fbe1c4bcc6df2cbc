#include "project_change.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/formats/binaries.h"
#include "core/packages/recipes.h"
#include "core/store/journal.h"
#include "core/store/stored_file.h"
#include "pin.h"
#include "unpinning.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QTextStream>

namespace opwright {
namespace {

constexpr int projectJournalFormat = 1;
/// In place of the checksum of a file that a tool was still writing.
constexpr QLatin1StringView unfinished("unfinished");

/// A journal's first file is the wheel, and its second the manifest.
constexpr qsizetype manifestIndex = 1;

struct ProjectJournal {
    struct File {
        QString name;   ///< Relative to the project.
        QString before; ///< Checksums; empty where there is no file.
        QString after;
    };

    QString folder;
    QString environment;
    bool madeWheelsFolder = false;
    QList<File> files;
    /// What writing the pin into the manifest again takes. The journals of 0.2.0 have none.
    QJsonObject pin;
    /// Set for a change that is no pin: the package that it belongs to, if any.
    std::optional<QString> owner;

    QString package() const
    {
        return owner.value_or(
            normalisedName(QFileInfo(files.value(0).name).fileName().section('-', 0, 0)));
    }

    QString savedPath(qsizetype index) const { return folder + "/old/" + QString::number(index); }
    /// What the pin made of a text file. The journals of 0.2.0 have none.
    QString writtenPath(qsizetype index) const { return folder + "/new/" + QString::number(index); }
    /// `now` without the pin's lines; nothing if those have been changed too.
    std::optional<QByteArray> unpinned(qsizetype index, const QByteArray& now) const
    {
        const QByteArray before = readFile(savedPath(index));
        const QByteArray written = readFile(writtenPath(index));
        if (now == written)
            return before;
        if (const QJsonDocument json = QJsonDocument::fromJson(now);
            files[index].name == savedChoicesName && json.isObject())
            return QJsonDocument(
                       withChoicesOf(
                           package(),
                           choicesAmong(QJsonDocument::fromJson(before).object(), package()),
                           json.object()))
                .toJson();
        if (auto merged = written.isEmpty() ? std::nullopt : withoutChange(now, before, written))
            return merged;
        if (owner)
            return std::nullopt;
        // The user may have taken it out by hand. Only the manifest can bring the wheel back.
        const QString wheel = fileNameOf(files.first().name);
        const QString version = wheel.section('-', 1, 1);
        return index == 0 ||
                       QTextStream(now).readAll().contains(version.contains('+') ? version : wheel)
                   ? std::nullopt
                   : std::optional(now);
    }

    /// The manifest's text with this pin in it.
    QByteArray pinned(const QByteArray& manifest) const
    {
        const auto text = [&](const char* key) { return pin[key].toString(); };
        const QString wheel = fileNameOf(files.first().name);
        const Project project{.folder = parentOf(parentOf(folder)),
                              .tool = static_cast<ProjectTool>(pin["tool"].toInt()),
                              .manifest = pathOf(files[manifestIndex].name),
                              .pixiEnvironment = text("pixi_environment"),
                              .isRequiredDirectly = pin["is_direct"].toBool(),
                              .usesHashes = pin["uses_hashes"].toBool(),
                              .manifestContent = manifest};
        return manifestWith({package(), wheel, wheel.section('-', 1, 1), files.first().after,
                             text("marker"), text("otherwise"), text("platform")},
                            project);
    }
    QString pathOf(const QString& name) const { return parentOf(parentOf(folder)) + '/' + name; }

    void write() const
    {
        const auto fileJson = [](const File& file) {
            return QJsonObject{{"path", file.name}, {"before", file.before}, {"after", file.after}};
        };
        writeStored(folder + "/journal.json", projectJournalFormat,
                    {{"environment", environment},
                     {"made_wheels_folder", madeWheelsFolder},
                     {"files", arrayOf(files, fileJson)},
                     {"pin", pin},
                     {"owner", owner ? *owner : QJsonValue()}});
    }

    static std::optional<ProjectJournal> read(const QString& folder)
    {
        const QJsonObject json = readStored(folder + "/journal.json", projectJournalFormat);
        if (json.isEmpty())
            return std::nullopt;
        ProjectJournal journal{folder,
                               json["environment"].toString(),
                               json["made_wheels_folder"].toBool(),
                               {},
                               json["pin"].toObject()};
        if (json["owner"].isString())
            journal.owner = json["owner"].toString();
        for (const QJsonValue file : json["files"].toArray()) {
            journal.files.append({QDir::cleanPath(file["path"].toString()),
                                  file["before"].toString(), file["after"].toString()});
            if (const QString& name = journal.files.last().name;
                name.isEmpty() || name.startsWith(".."))
                throw badInput(Cause::StoredFileUnreadable, fact::path(folder + "/journal.json"));
        }
        return journal;
    }
};

/// Relative if it lies in the project, so that it holds when that is moved.
QString environmentNameIn(const QString& project, const QString& prefix)
{
    return prefix.startsWith(project + '/') ? prefix.mid(project.size() + 1) : prefix;
}

/// The pins of other packages that were written into the same manifest afterwards, the newest
/// first.
QList<ProjectJournal> pinsAfter(const ProjectJournal& own)
{
    QList<ProjectJournal> later;
    for (const QString& folder : entriesOf(parentOf(own.folder), "pin-*")) {
        const auto other = folder > own.folder ? ProjectJournal::read(folder) : std::nullopt;
        if (other && !other->pin.isEmpty() && other->environment == own.environment &&
            other->files.value(manifestIndex).name == own.files.value(manifestIndex).name)
            later.prepend(*other);
    }
    return later;
}

/// Later pins share lines with this one, so they are taken out of the manifest with it. Nothing if
/// the user has changed the lines of one.
std::optional<QByteArray> withoutPins(const ProjectJournal& own, qsizetype index)
{
    std::optional<QByteArray> text = readFile(own.pathOf(own.files[index].name));
    const QList<ProjectJournal> later = pinsAfter(own);
    // The later pins need git to keep the folder of wheels.
    if (own.files[index].name == projectIgnoreFile && !later.isEmpty())
        return text;
    for (const ProjectJournal& each : later) {
        if (text && index == manifestIndex)
            text = each.unpinned(index, *text);
    }
    return text ? own.unpinned(index, *text) : text;
}

/// Writes the later pins into the manifest again, and bases their journals on what is left.
void putManifest(const ProjectJournal& own, QByteArray text)
{
    QList<ProjectJournal> later = pinsAfter(own);
    std::ranges::reverse(later);
    QByteArrayList stages{text};
    for (const ProjectJournal& each : later)
        stages << each.pinned(stages.last());
    writeFile(own.pathOf(own.files[manifestIndex].name), stages.last());
    for (ProjectJournal& each : later) {
        text = stages.takeFirst();
        writeFile(each.savedPath(manifestIndex), text);
        writeFile(each.writtenPath(manifestIndex), stages.first());
        each.files[manifestIndex].before = sha256(text);
        each.files[manifestIndex].after = sha256(stages.first());
        each.madeWheelsFolder |= own.madeWheelsFolder;
        // The lock file that it has saved still has the pin that is now gone.
        if (each.files.last().name.endsWith(".lock"))
            each.files.last().after.clear();
        each.write();
    }
}

void putFile(const QString& path, const std::optional<QByteArray>& content)
{
    if (content && (!pathExists(path) || readFile(path) != *content))
        writeFile(path, *content);
    else if (!content && pathExists(path) && !QFile::remove(path))
        throw writeError(path);
}

/// By renaming, which needs no room on the disk.
void putBack(const QString& saved, const QString& path)
{
    const QString real = pathExists(path) ? QFileInfo(path).canonicalFilePath() : path;
    if (pathExists(real))
        QFile::setPermissions(saved, QFile::permissions(real));
    if (renameEntry(saved, real))
        writeFile(path, readFile(saved));
}

/// The packages whose wheels the lock file names, and the project no longer has.
QStringList lockedWithoutWheel(const Project& project)
{
    const QStringList wheels =
        allCaptured(readText(project.lockFile),
                    QString(R"([ "](?:\./)?(%1/[^/"\s]+\.whl))").arg(projectWheels));
    const auto isGone = [&](const QString& wheel) { return !pathExists(project.path(wheel)); };
    return distinct(mapped(filtered(wheels, isGone), [](const QString& wheel) {
        return normalisedName(fileNameOf(wheel).section('-', 0, 0));
    }));
}

/// The command with which a tool writes its lock file, and chooses the `renewed` packages anew.
QStringList lockCommand(const QString& tool, const QStringList& renewed)
{
    // Poetry and pixi hold on to a locked wheel that meets the requirement, even if it is gone.
    if (!renewed.isEmpty() && tool == "poetry")
        return QStringList{tool, "update", "--lock"} + renewed;
    if (!renewed.isEmpty() && tool == "pixi")
        return QStringList{tool, "update"} + renewed;
    return {tool, "lock"};
}

} // namespace

ProjectChange::ProjectChange(Project project, QString environmentPrefix)
    : m_project(std::move(project)), m_prefix(std::move(environmentPrefix)),
      m_journal(unusedPath(m_project.path(
          ".opwright/pin-" + QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd-hhmmss-zzz"))))
{
}

ProjectChange::~ProjectChange()
{
    // If that fails, the journal stays for `rollback`.
    if (!m_committed)
        failureOf([&] { rollBackProject(m_journal); });
}

void ProjectChange::apply(const QList<FileChange>& edits, const WheelPin& pin, bool locks,
                          JobContext& context)
{
    m_package = pin.package;
    makeEdits(edits,
              {{"tool", static_cast<int>(m_project.tool)},
               {"pixi_environment", m_project.pixiEnvironment},
               {"is_direct", m_project.isRequiredDirectly},
               {"uses_hashes", m_project.usesHashes},
               {"marker", pin.marker},
               {"otherwise", pin.otherwise},
               {"platform", pin.condaPlatform}},
              locks, context);
    if (locks && !m_project.lockFile.isEmpty() &&
        !readFile(m_project.lockFile).replace("%2B", "+").contains(pin.fileName.toUtf8()))
        throw Failure(Cause::ProjectNotPinnedFailed, fact::tool(nameOf(m_project.tool)) +
                                                         fact::log(context.logFile()) +
                                                         fact::detail(say(Say::LockLacksWheel)));
}

void ProjectChange::apply(const QList<FileChange>& edits, const QString& package, bool locks,
                          JobContext& context)
{
    m_package = package;
    const auto failure = failureOf([&] { makeEdits(edits, {}, locks, context); });
    if (failure && failure->finding.is(Cause::ProjectNotPinned))
        throw Failure(findingFromData(Cause::ProjectNotLocked, failure->finding.facts));
    if (failure)
        throw Failure(*failure);
}

void ProjectChange::makeEdits(const QList<FileChange>& edits, const QJsonObject& pin, bool locks,
                              JobContext& context)
{
    const QDir root(m_project.folder);
    ProjectJournal journal{m_journal, environmentNameIn(m_project.folder, m_prefix),
                           !root.exists(projectWheels)};
    journal.pin = pin;
    if (pin.isEmpty())
        journal.owner = m_package;
    writeFile(parentOf(m_journal) + "/.gitignore", "*\n");
    const auto keep = [&](const QString& path, const QString& after) {
        const QString before = sha256OfFile(path);
        if (!before.isEmpty())
            writeFile(journal.savedPath(journal.files.size()), readFile(path));
        journal.files.append({root.relativeFilePath(path), before, after});
    };
    for (const FileChange& edit : edits) {
        if (edit.content && !edit.path.endsWith(".whl") && !isModulePath(edit.path))
            writeFile(journal.writtenPath(journal.files.size()), *edit.content);
        keep(edit.path, edit.content ? sha256(*edit.content) : QString());
    }
    locks = locks && !m_project.lockFile.isEmpty();
    if (locks)
        keep(m_project.lockFile, unfinished);
    journal.write();
    platform::flushToDisk(m_journal);

    for (const FileChange& edit : edits)
        putFile(edit.path, edit.content);
    if (!locks)
        return;
    runLock(context);
    journal.files.last().after = sha256OfFile(m_project.lockFile);
    journal.write();
}

Command toolCommand(const Project& project, const QStringList& arguments, const QString& prefix,
                    const Host& host)
{
    Command command{project.program, arguments, host.variables, project.folder};
    for (const char* name : {"UV_FROZEN", "UV_LOCKED", "UV_PROJECT", "PIXI_FROZEN", "PIXI_LOCKED"})
        command.environment.remove(name);
    if (project.tool == ProjectTool::Pixi)
        command.arguments += QStringList{"--manifest-path", project.manifest};
    // Poetry would otherwise make an environment to resolve in.
    if (project.tool == ProjectTool::Poetry && !prefix.isEmpty())
        command.environment.insert("VIRTUAL_ENV", QDir::toNativeSeparators(prefix));
    return command;
}

void ProjectChange::runLock(JobContext& context) const
{
    const QStringList renewed = lockedWithoutWheel(m_project);
    Command lock = toolCommand(m_project, lockCommand(nameOf(m_project.tool), renewed).mid(1),
                               m_prefix, context);
    if (m_project.tool == ProjectTool::Poetry && renewed.isEmpty()) {
        // Before 2, it moves every package to its newest release unless it is told not to.
        const ProcessResult version = runProgram(
            {lock.program, {"--version", "--no-ansi"}, lock.environment}, context.cancel);
        if (captured(version.output, R"(version (\d+)\.)") == "1")
            lock.arguments << "--no-update";
    }
    const ProcessResult outcome = context.run(lock);
    const auto facts = fact::tool(nameOf(m_project.tool)) + fact::log(context.logFile());
    if (!outcome.succeeded())
        throw Failure(Cause::ProjectNotPinnedFailed, facts + fact::detail(firstError(outcome)));
}

void ProjectChange::commit()
{
    m_committed = true;
    if (m_package.isEmpty())
        return;
    for (const QString& earlier : projectJournalsOf(m_project.folder, m_prefix, m_package)) {
        // An earlier journal that cannot be discarded does no harm.
        if (earlier != m_journal)
            failureOf([&] { discardJournal(earlier); });
    }
}

QStringList projectJournalsOf(const QString& project, const QString& environmentPrefix,
                              const QString& package)
{
    QStringList folders =
        filtered(entriesOf(project + "/.opwright", "pin-*"), [&](const QString& folder) {
            std::optional<ProjectJournal> journal;
            failureOf([&] { journal = ProjectJournal::read(folder); });
            return journal &&
                   journal->environment == environmentNameIn(project, environmentPrefix) &&
                   (package.isEmpty() || journal->package() == package);
        });
    std::ranges::reverse(folders);
    return folders;
}

std::optional<ProjectRollback> planProjectRollback(const QStringList& journals)
{
    ProjectRollback rollback;
    // What each file will be once the journals before this one are undone.
    QMap<QString, QString> checksums;
    for (const QString& journal : journals) {
        const auto stored = ProjectJournal::read(journal);
        if (!stored)
            continue;
        rollback.journals << journal;
        for (qsizetype index = 0; index < stored->files.size(); ++index) {
            const auto& [name, before, after] = stored->files[index];
            const QString path = stored->pathOf(name);
            const QString now = checksums.value(path, sha256OfFile(path));
            if (now == before)
                continue;
            if (!before.isEmpty() && sha256OfFile(stored->savedPath(index)) != before)
                throw Failure(Cause::RollbackRefusedDamaged,
                              fact::failed(1) + fact::name(name) + fact::path(journal));
            // A file that has been deleted loses nothing by coming back.
            if (now == after || after == unfinished || now.isEmpty()) {
                rollback.restored.removeAll(path);
                (before.isEmpty() ? rollback.removed : rollback.restored) << path;
                checksums[path] = before;
            } else if (name.endsWith(".lock")) {
                rollback.outdated[path]
                    << lockCommand(QFileInfo(name).baseName(), {stored->package()}).join(' ');
            } else if (!rollback.edited.contains(path)) {
                (withoutPins(*stored, index) ? rollback.edited : rollback.changed) << path;
            }
        }
    }
    return rollback.journals.isEmpty() ? std::nullopt : std::optional(rollback);
}

void rollBackProject(const QString& journal)
{
    const auto rollback = planProjectRollback({journal});
    if (rollback && !rollback->changed.isEmpty())
        return;
    if (const auto stored = ProjectJournal::read(journal); stored && rollback) {
        for (qsizetype index = 0; index < stored->files.size(); ++index) {
            const QString path = stored->pathOf(stored->files[index].name);
            if (rollback->restored.contains(path))
                putBack(stored->savedPath(index), path);
            if (!rollback->edited.contains(path))
                continue;
            const QByteArray text = withoutPins(*stored, index).value();
            // A file of choices that holds only its format is of no use.
            const bool isEmptied = path.endsWith(savedChoicesName) &&
                                   QJsonDocument::fromJson(text).object().size() == 1;
            if (index == manifestIndex)
                putManifest(*stored, text);
            else
                putFile(path, isEmptied ? std::nullopt : std::optional(text));
        }
        for (const QString& path : rollback->removed)
            putFile(path, std::nullopt);
        if (stored->madeWheelsFolder)
            QDir().rmdir(stored->pathOf(projectWheels));
        platform::flushToDisk(journal);
    }
    discardJournal(journal);
    if (const QString home = parentOf(journal);
        entriesOf(home) == QStringList{home + "/.gitignore"})
        removeEntry(home);
}

} // namespace opwright
