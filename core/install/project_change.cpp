#include "project_change.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/runtime/storage.h"
#include "journal_folders.h"
#include "unpinning.h"

#include <QDateTime>
#include <QDir>
#include <QTextStream>

namespace opwright {
namespace {

constexpr int projectJournalFormat = 1;
/// In place of the checksum of a file that a tool was still writing.
constexpr QLatin1StringView unfinished("unfinished");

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

    QString savedPath(qsizetype index) const { return folder + "/old/" + QString::number(index); }
    /// What the pin made of a text file. The journals of 0.2.0 have none.
    QString writtenPath(qsizetype index) const { return folder + "/new/" + QString::number(index); }
    /// The file as it is now without the pin's lines; nothing if those have been changed too.
    std::optional<QByteArray> unpinned(qsizetype index) const
    {
        const QByteArray now = readFile(pathOf(files[index].name));
        const QByteArray written = readFile(writtenPath(index));
        if (auto merged = written.isEmpty()
                              ? std::nullopt
                              : withoutChange(now, readFile(savedPath(index)), written))
            return merged;
        // The user may have taken it out by hand. Only the manifest can bring the wheel back.
        const QString wheel = QFileInfo(files.first().name).fileName();
        const QString version = wheel.section('-', 1, 1);
        return index == 0 ||
                       QTextStream(now).readAll().contains(version.contains('+') ? version : wheel)
                   ? std::nullopt
                   : std::optional(now);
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
                     {"files", arrayOf(files, fileJson)}});
    }

    static std::optional<ProjectJournal> read(const QString& folder)
    {
        const QJsonObject json = readStored(folder + "/journal.json", projectJournalFormat);
        if (json.isEmpty())
            return std::nullopt;
        ProjectJournal journal{folder, json["environment"].toString(),
                               json["made_wheels_folder"].toBool()};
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

/// The oldest first.
QStringList journalsFor(const QString& project, const QString& prefix)
{
    return filtered(entriesOf(project + "/.opwright", "pin-*"), [&](const QString& folder) {
        return readJson(folder + "/journal.json").value("environment") ==
               environmentNameIn(project, prefix);
    });
}

void putFile(const QString& path, const std::optional<QByteArray>& content)
{
    if (content && (!QFileInfo::exists(path) || readFile(path) != *content))
        writeFile(path, *content);
    else if (!content && QFileInfo::exists(path) && !QFile::remove(path))
        throw writeError(path);
}

/// By renaming, which needs no room on the disk.
void putBack(const QString& saved, const QString& path)
{
    const QString real = QFileInfo::exists(path) ? QFileInfo(path).canonicalFilePath() : path;
    if (QFileInfo::exists(real))
        QFile::setPermissions(saved, QFile::permissions(real));
    if (renameEntry(saved, real))
        writeFile(path, readFile(saved));
}

} // namespace

ProjectChange::ProjectChange(Project project, QString environmentPrefix)
    : m_project(std::move(project)), m_prefix(std::move(environmentPrefix)),
      m_journal(m_project.path(".opwright/pin-" +
                               QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd-hhmmss-zzz")))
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
    const QDir root(m_project.folder);
    ProjectJournal journal{m_journal, environmentNameIn(m_project.folder, m_prefix),
                           !root.exists(projectWheels)};
    writeFile(parentOf(m_journal) + "/.gitignore", "*\n");
    const auto keep = [&](const QString& path, const QString& after) {
        const QString before = sha256OfFile(path);
        if (!before.isEmpty())
            writeFile(journal.savedPath(journal.files.size()), readFile(path));
        journal.files.append({root.relativeFilePath(path), before, after});
    };
    for (const FileChange& edit : edits) {
        if (edit.content && !edit.path.endsWith(".whl"))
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
    runLock(pin, context);
    journal.files.last().after = sha256OfFile(m_project.lockFile);
    journal.write();
}

void ProjectChange::runLock(const WheelPin& pin, JobContext& context) const
{
    // The user's own variables, so that it resolves as it does for them.
    Command lock{m_project.program, {"lock"}, context.variables, m_project.folder};
    for (const char* name : {"UV_FROZEN", "UV_LOCKED", "UV_PROJECT", "PIXI_FROZEN", "PIXI_LOCKED"})
        lock.environment.remove(name);
    if (m_project.tool == ProjectTool::Pixi)
        lock.arguments += QStringList{"--manifest-path", m_project.manifest};
    if (m_project.tool == ProjectTool::Poetry) {
        // It would otherwise make an environment to resolve in.
        lock.environment.insert("VIRTUAL_ENV", QDir::toNativeSeparators(m_prefix));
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
    if (!readFile(m_project.lockFile).replace("%2B", "+").contains(pin.fileName.toUtf8()))
        throw Failure(Cause::ProjectNotPinnedFailed,
                      facts + fact::detail(say(Say::LockLacksWheel)));
}

void ProjectChange::commit()
{
    m_committed = true;
    for (const QString& earlier : journalsFor(m_project.folder, m_prefix)) {
        // One that stays is only older than this one.
        if (earlier != m_journal)
            failureOf([&] { discardJournal(earlier); });
    }
}

QString lastProjectJournal(const QString& project, const QString& environmentPrefix)
{
    const QStringList journals = journalsFor(project, environmentPrefix);
    return journals.value(journals.size() - 1);
}

std::optional<ProjectRollback> planProjectRollback(const QString& journal)
{
    const auto stored = ProjectJournal::read(journal);
    if (!stored)
        return std::nullopt;
    ProjectRollback rollback{journal};
    for (qsizetype index = 0; index < stored->files.size(); ++index) {
        const auto& [name, before, after] = stored->files[index];
        const QString path = stored->pathOf(name);
        const QString now = sha256OfFile(path);
        if (now == before)
            continue;
        if (!before.isEmpty() && sha256OfFile(stored->savedPath(index)) != before)
            throw Failure(Cause::RollbackRefusedDamaged,
                          fact::failed(1) + fact::name(name) + fact::path(journal));
        // One that has been deleted loses nothing by coming back.
        if (now == after || after == unfinished || now.isEmpty())
            (before.isEmpty() ? rollback.removed : rollback.restored) << path;
        else if (name.endsWith(".lock"))
            rollback.outdated << path;
        else
            (stored->unpinned(index) ? rollback.edited : rollback.changed) << path;
    }
    return rollback;
}

void rollBackProject(const QString& journal)
{
    const auto rollback = planProjectRollback(journal);
    if (rollback && !rollback->changed.isEmpty())
        return;
    if (const auto stored = ProjectJournal::read(journal); stored && rollback) {
        for (qsizetype index = 0; index < stored->files.size(); ++index) {
            const QString path = stored->pathOf(stored->files[index].name);
            if (rollback->restored.contains(path))
                putBack(stored->savedPath(index), path);
            else if (rollback->edited.contains(path))
                putFile(path, stored->unpinned(index));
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
