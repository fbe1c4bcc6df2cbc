#include "core/base/files.h"
#include "core/base/text.h"
#include "wording.h"

namespace opwright {
namespace {

struct EntryPattern {
    const char* title;
    QString program; ///< Without its folder, as Opwright may have been moved.
    QStringList arguments;
};

/// The first is for the wizard, and the second takes its place where there is none.
QList<EntryPattern> entryPatterns(const QString& project, const QStringList& target,
                                  const QStringList& forConsole)
{
    const char* setUp = QT_TRANSLATE_NOOP("Text", "Set up DeepSpeed");
    const QStringList rest = target + forConsole;
    return {{setUp, "opwright-gui", target},
            {setUp, "opwright", QStringList{"install"} + rest},
            {QT_TRANSLATE_NOOP("Text", "Check DeepSpeed's ops"), "opwright",
             QStringList{"check"} + rest},
            {QT_TRANSLATE_NOOP("Text", "Write a setup report"), "opwright",
             QStringList{"report", "--out", project + "/deepspeed-setup.html"} + rest}};
}

/// Today's, and then those that 0.1.0 and 0.2.0 have left in users' files.
QList<EntryPattern> entryPatterns(Ide ide, bool withEarlier)
{
    const bool isPycharm = ide == Ide::Pycharm;
    const QStringList project{"--project", isPycharm ? "$ProjectFileDir$" : "${workspaceFolder}"};
    // Only the IDE itself is sure which interpreter was picked.
    const QStringList python{"--python", isPycharm ? "$PyInterpreterDirectory$"
                                                   : "${command:python.interpreterPath}"};
    const QList<EntryPattern> earlier =
        entryPatterns(project.last(), project + python, {"--from-ide"});
    QList<EntryPattern> patterns = earlier;
    patterns[0].title = patterns[1].title = QT_TRANSLATE_NOOP("Text", "Set up this project");
    patterns[1].arguments.first() = "setup";
    return withEarlier ? patterns + earlier +
                             entryPatterns(project.last(), isPycharm ? project : python, {})
                       : patterns;
}

} // namespace

QList<IdeEntry> entriesForIde(Ide ide)
{
    const QString folder = QCoreApplication::applicationDirPath() + '/';
    QList<IdeEntry> entries;
    for (const auto& [title, program, arguments] : entryPatterns(ide, false))
        entries << IdeEntry{Text::tr(title), platform::programFile(folder + program), arguments};
    entries.removeAt(isProgram(entries.first().program) ? 1 : 0);
    return entries;
}

bool isOwnEntry(Ide ide, const IdeEntry& entry)
{
    const QString program = captured(entry.program, R"(([^/\\]+?)(?:\.exe)?$)");
    const QList<EntryPattern> patterns = entryPatterns(ide, true);
    return std::ranges::any_of(patterns, [&](const EntryPattern& pattern) {
        return pattern.program == program && pattern.arguments == entry.arguments &&
               inEveryLanguage(pattern.title).contains(entry.title);
    });
}

QString describe(const IdeChange& change)
{
    const bool wanted = !change.entries.isEmpty();
    if (change.files.isEmpty())
        return wanted ? Text::tr("Opwright's entries are there already.")
                      : Text::tr("Opwright has no entries there.");
    QStringList lines;
    for (const FileChange& file : change.files) {
        lines << (wanted ? Text::tr("Add these entries to %1:")
                         : Text::tr("Remove Opwright's entries from %1."))
                     .arg(file.path);
    }
    for (const IdeEntry& entry : change.entries)
        lines << "  " + entry.title + ": " + entry.program + ' ' + entry.arguments.join(' ');
    if (change.ide == Ide::Pycharm)
        lines << Text::tr("Close the IDE first, or it may undo this.");
    return lines.join('\n');
}

} // namespace opwright
