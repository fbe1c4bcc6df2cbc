#include "entries.h"

#include "core/common/files.h"
#include "core/common/language.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "core/platform/platform.h"
#include "pycharm.h"
#include "vscode.h"

#include <QFile>

namespace opwright {
namespace {

struct EntryPattern {
    const char* title;
    QString program; ///< Its name alone, as Opwright may have been moved.
    QStringList arguments;
};

/// The first is for the wizard, and the second takes its place where there is none.
QList<EntryPattern> entryPatterns(Ide ide)
{
    const QString project = ide == Ide::Pycharm ? "$ProjectFileDir$" : "${workspaceFolder}";
    // VS Code keeps the interpreter that was picked to itself, and hands it only to a task.
    const QStringList target = ide == Ide::Pycharm
                                   ? QStringList{"--project", project}
                                   : QStringList{"--python", "${command:python.interpreterPath}"};
    const char* setUp = QT_TRANSLATE_NOOP("Text", "Set up DeepSpeed");
    return {{setUp, "opwright-gui", target},
            {setUp, "opwright", QStringList{"install"} + target},
            {QT_TRANSLATE_NOOP("Text", "Check DeepSpeed's ops"), "opwright",
             QStringList{"check"} + target},
            {QT_TRANSLATE_NOOP("Text", "Write a setup report"), "opwright",
             QStringList{"report", "--out", project + "/deepspeed-setup.html"} + target}};
}

QList<IdeEntry> entriesForIde(Ide ide)
{
    const QString folder = QCoreApplication::applicationDirPath() + '/';
    QList<IdeEntry> entries;
    for (const auto& [title, program, arguments] : entryPatterns(ide))
        entries << IdeEntry{Text::tr(title), platform::programFile(folder + program), arguments};
    entries.removeAt(isProgram(entries.first().program) ? 1 : 0);
    return entries;
}

bool isOwnEntry(Ide ide, const IdeEntry& entry)
{
    const QString program = captured(entry.program, R"(([^/\\]+?)(?:\.exe)?$)");
    const QList<EntryPattern> patterns = entryPatterns(ide);
    return std::any_of(patterns.begin(), patterns.end(), [&](const EntryPattern& pattern) {
        return pattern.program == program && pattern.arguments == entry.arguments &&
               inEveryLanguage(pattern.title).contains(entry.title);
    });
}

} // namespace

QList<FileChange> ideChanges(Ide ide, bool wanted, const QString& project)
{
    const QList<IdeEntry> entries = wanted ? entriesForIde(ide) : QList<IdeEntry>();
    const auto isOwn = [ide](const IdeEntry& entry) { return isOwnEntry(ide, entry); };
    QList<FileChange> changes = ide == Ide::Pycharm
                                    ? changesForPycharm(entries, isOwn)
                                    : changesForVscode(entries, isOwn, absolutePath(project));
    changes.removeIf([](const FileChange& change) { return change.content == change.before; });
    return changes;
}

QString describeIdeChanges(Ide ide, bool wanted, const QList<FileChange>& changes)
{
    if (changes.isEmpty())
        return wanted ? Text::tr("Opwright's entries are there already.")
                      : Text::tr("Opwright has no entries there.");
    QStringList lines;
    for (const FileChange& change : changes) {
        lines << (wanted ? Text::tr("Add these entries to %1:")
                         : Text::tr("Remove Opwright's entries from %1."))
                     .arg(change.path);
    }
    for (const IdeEntry& entry : wanted ? entriesForIde(ide) : QList<IdeEntry>())
        lines << "  " + entry.title + ": " + entry.program + ' ' + entry.arguments.join(' ');
    if (ide == Ide::Pycharm)
        lines << Text::tr("Close PyCharm first, or it may undo this.");
    return lines.join('\n');
}

void applyIdeChanges(const QList<FileChange>& changes)
{
    for (const FileChange& change : changes) {
        if (readFile(change.path) != change.before)
            throw Failure(makeFinding("changed-since-review", {{"path", change.path}}));
    }
    for (const auto& [path, content, before] : changes) {
        if (!canWrite(parentOf(path)) || (!content && !QFile::remove(path)))
            throw badInput("folder-not-writable", {{"path", parentOf(path)}});
        if (content)
            writeFile(path, *content);
    }
}

} // namespace opwright
