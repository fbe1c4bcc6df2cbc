#include "vscode.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/relaxed_json.h"
#include "core/model/failure.h"
#include "file_changes.h"

#include <QJsonDocument>

namespace opwright {
namespace {

constexpr QLatin1StringView taskPrefix("Opwright: ");

/// Offsets into the text of tasks.json.
struct TaskList {
    struct Task {
        qsizetype start = 0;
        qsizetype end = 0;
        qsizetype comma = -1; ///< The one after it.
    };
    qsizetype insideFile = -1;
    qsizetype insideList = -1;
    QList<Task> tasks;
};

TaskList taskListOf(const QString& text)
{
    static const QRegularExpression token(
        R"("(?:\\.|[^"\\])*"|(?://|#)[^\n]*|/\*[\s\S]*?\*/|[{}\[\],])");
    TaskList list;
    QString lastString;
    int depth = 0;
    bool inList = false;
    for (const auto& match : token.globalMatch(text)) {
        const QString word = match.captured();
        if (word.startsWith('"')) {
            lastString = word;
        } else if (word == "{" || word == "[") {
            if (++depth == 1) {
                list.insideFile = match.capturedEnd();
            } else if (depth == 2 && word == "[" && lastString == "\"tasks\"") {
                inList = true;
                list.insideList = match.capturedEnd();
            } else if (inList && depth == 3) {
                list.tasks << TaskList::Task{match.capturedStart()};
            }
        } else if (word == "}" || word == "]") {
            inList = --depth >= 2 && inList;
            if (inList && depth == 2)
                list.tasks.last().end = match.capturedEnd();
        } else if (word == "," && inList && depth == 2 && !list.tasks.isEmpty()) {
            list.tasks.last().comma = match.capturedStart();
        }
    }
    return list;
}

QJsonObject problemPattern()
{
    return {{"regexp", R"(^(\S.*?):(\d+):(\d+): (error|warning): (.*)$)"},
            {"file", 1},
            {"line", 2},
            {"column", 3},
            {"severity", 4},
            {"message", 5}};
}

/// As 0.1.0 has left it in users' files.
QJsonObject earlierProblemPattern()
{
    return {{"regexp", R"(^(\S.*?):(\d+):(\d+): error: (.*)$)"},
            {"file", 1},
            {"line", 2},
            {"column", 3},
            {"message", 4}};
}

QJsonObject taskOf(const IdeEntry& entry, const QJsonObject& pattern = problemPattern())
{
    const QJsonObject matcher{
        {"owner", "opwright"}, {"fileLocation", "absolute"}, {"pattern", pattern}};
    return {{"label", taskPrefix + entry.title},
            {"type", "process"},
            {"command", entry.program},
            {"args", arrayOf(entry.arguments)},
            {"problemMatcher", matcher}};
}

/// Read as strict JSON, so that a comment inside it makes it the user's too.
bool isOwnTask(const QByteArray& text, const OwnEntryTest& isOwn)
{
    const QJsonObject task = QJsonDocument::fromJson(text).object();
    const IdeEntry entry{task["label"].toString().mid(taskPrefix.size()),
                         task["command"].toString(), stringsOf(task["args"])};
    return (task == taskOf(entry) || task == taskOf(entry, earlierProblemPattern())) &&
           isOwn(entry);
}

/// False if there is none left.
bool removeOneOwnTask(QString& text, const OwnEntryTest& isOwn)
{
    const QList<TaskList::Task> tasks = taskListOf(text).tasks;
    for (qsizetype index = 0; index < tasks.size(); ++index) {
        auto [start, end, comma] = tasks[index];
        if (!isOwnTask(text.mid(start, end - start).toLatin1(), isOwn))
            continue;
        if (comma >= 0)
            text.remove(comma, 1);
        // The task's line goes with it, unless that would put what follows behind a comment.
        const QString before = text.left(start);
        if (captured(before, R"((//|#)[^\n]*\n[ \t]*\z)").isEmpty())
            start -= captured(before, R"((\r?\n[ \t]*)\z)").size();
        text.remove(start, end - start);
        if (comma < 0 && index > 0)
            text.remove(tasks[index - 1].comma, 1);
        return true;
    }
    return false;
}

void addOwnTasks(QString& text, const QList<IdeEntry>& entries)
{
    const QString newLine = text.contains("\r\n") ? "\r\n" : "\n";
    if (const TaskList list = taskListOf(text); list.insideList < 0) {
        const bool isAlone = parseRelaxedJson(text.mid(list.insideFile - 1)).object.isEmpty();
        text.insert(list.insideFile, newLine + "    \"tasks\": []" + (isAlone ? "" : ","));
    }
    QStringList lines;
    for (const IdeEntry& entry : entries) {
        const QJsonObject task = taskOf(entry);
        lines << newLine + "        " +
                     QString::fromLatin1(QJsonDocument(task).toJson(QJsonDocument::Compact));
    }
    const TaskList list = taskListOf(text);
    text.insert(list.insideList, lines.join(',') + (list.tasks.isEmpty() ? "" : ","));
}

} // namespace

QList<FileChange> changesForVscode(const QList<IdeEntry>& entries, const OwnEntryTest& isOwn,
                                   const QString& project)
{
    const QString path = project + "/.vscode/tasks.json";
    if (entries.isEmpty() && !pathExists(path))
        return {};
    const QByteArray before = pathExists(path)
                                  ? readIdeFile(path)
                                  : "{\n    \"version\": \"2.0.0\",\n    \"tasks\": [\n    ]\n}\n";
    RelaxedJson json = parseRelaxedJson(QString::fromUtf8(before));
    if (json.object.contains("tasks") && !json.object.value("tasks").isArray())
        json.problem = say(Say::TasksNotAList);
    if (!json.problem.isEmpty())
        throw badInput(Cause::IdeFileUnreadable, fact::path(path) + fact::detail(json.problem));

    // Latin-1 maps bytes to characters one to one, so a byte order mark survives too.
    QString text = QString::fromLatin1(before);
    while (removeOneOwnTask(text, isOwn)) {
    }
    // A task that the user has edited keeps its label, and its place.
    QList<IdeEntry> missing = entries;
    for (const QJsonValue task :
         parseRelaxedJson(QString::fromUtf8(text.toLatin1())).object.value("tasks").toArray())
        missing.removeIf(
            [&](const IdeEntry& entry) { return task["label"] == taskPrefix + entry.title; });
    if (!missing.isEmpty())
        addOwnTasks(text, missing);
    return {{path, text.toLatin1(), readFile(path)}};
}

} // namespace opwright
