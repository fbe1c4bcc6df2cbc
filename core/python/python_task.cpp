#include "python_task.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QMutex>

namespace opwright {
namespace {

constexpr QLatin1StringView messageMark("@@opwright ");

/// The general tasks and each package's own modules, which go into one folder.
const QMap<QString, QByteArray>& taskFiles()
{
    static const auto files = [] {
        QMap<QString, QByteArray> found;
        for (QDirIterator it(":/ops", {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
             it.hasNext();) {
            const QString path = it.next();
            found[path.section("/python", 1)] = readFile(path);
        }
        for (const QFileInfo& file : entriesBelow(":/ops/general/include")) {
            if (file.isFile())
                found[file.filePath().section("/general", 1)] = readFile(file.filePath());
        }
        return found;
    }();
    return files;
}

Command taskCommand(Command python, const QString& task, const Host& host)
{
    python.arguments = QStringList{pythonTasksFolder(host) + "/run.py", task};
    python.environment.insert("OPWRIGHT_BYTECODE", host.cachePath("bytecode"));
    return python;
}

} // namespace

Phrase phraseFrom(const QJsonValue& json)
{
    if (!json.isObject())
        return json.toString();
    std::vector<Phrase> values;
    for (const QJsonValue value : json["values"].toArray())
        values.push_back(phraseFrom(value));
    return {DataText{json["id"].toString()}, values};
}

Phrase endingOf(const ProcessResult& result)
{
    switch (result.end) {
    case ProcessResult::End::NotStarted:
        return say(Say::NotStarted);
    case ProcessResult::End::TimedOut:
        return say(Say::TimedOut);
    case ProcessResult::End::Crashed:
        // Windows gives a status such as 0xc0000005 in place of a signal.
        return result.code < 0 ? say(Say::CrashedWithStatus,
                                     "0x" + QString::number(static_cast<quint32>(result.code), 16))
                               : say(Say::Crashed, result.code);
    case ProcessResult::End::Exited:
        break;
    }
    const QString last = result.output.trimmed().section('\n', -1).trimmed().left(300);
    return last.isEmpty() ? say(Say::SilentFailure, result.code) : last;
}

Command workingIn(const ScratchFolder& scratch, Command python)
{
    python.directory = scratch.path();
    for (const char* name : {"TMPDIR", "TORCH_EXTENSIONS_DIR", "TRITON_CACHE_DIR"})
        python.environment.insert(name, scratch.path());
    return python;
}

std::optional<Cause> TaskResult::cause() const
{
    return answer.contains("error") ? std::optional(causeNamed(answer["error"].toString()))
                                    : std::nullopt;
}

Phrase TaskResult::detail() const
{
    return answer.contains("detail") ? phraseFrom(answer["detail"]) : endingOf(process);
}

Finding TaskResult::finding(Cause otherwise, const Facts& facts) const
{
    return findingFromData(cause().value_or(otherwise), facts + fact::detail(detail()));
}

PythonTask::PythonTask(const Command& python, const QString& task, const QJsonObject& request,
                       const Context& context, LineSink sink)
    : m_child(taskCommand(python, task, context), context.cancel), m_sink(std::move(sink))
{

    send(request);
}

std::optional<QJsonObject> PythonTask::nextMessage()
{
    while (const auto line = m_child.nextLine()) {
        if (line->startsWith(messageMark)) {
            m_lastMessage =
                QJsonDocument::fromJson(line->mid(messageMark.size()).toUtf8()).object();

            return m_lastMessage;
        }
        if (m_sink && !line->isEmpty())
            m_sink(*line);
    }
    return std::nullopt;
}

void PythonTask::send(const QJsonObject& message)
{
    m_child.send(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
}

TaskResult PythonTask::finish()
{
    m_child.closeInput();
    while (nextMessage()) {
    }
    ProcessResult outcome = m_child.finish();
    // The messages are no part of what is searched for a failure's cause, and shown with it.
    outcome.output.remove(QRegularExpression('^' + QString(messageMark) + ".*\n",
                                             QRegularExpression::MultilineOption));
    return {m_lastMessage, outcome};
}

QJsonObject about(const Package& package, QJsonObject request)
{
    request["package"] = package.name;
    request["recipe"] = package.recipe.hooks;
    request["is_known"] = package.recipe.knowsSetup;
    return request;
}

QString pythonTasksFolder(const Host& host)
{
    static QMutex mutex;
    const QMutexLocker lock(&mutex);
    QString folder = host.cachePath("tasks/" + pythonTasksFingerprint());
    for (const auto& [name, content] : taskFiles().asKeyValueRange()) {
        if (readFile(folder + name) != content)
            writeFile(folder + name, content);
    }
    return folder;
}

QString pythonTasksFingerprint()
{
    static const QString fingerprint = sha256(taskFiles().values().join()).left(16);
    return fingerprint;
}

} // namespace opwright
