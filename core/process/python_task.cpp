#include "python_task.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QMutex>
#include <QRegularExpression>

namespace opwright {
namespace {

constexpr QLatin1StringView messageMark("@@opwright ");
constexpr QLatin1StringView taskResources(":/ops/python");

const QMap<QString, QByteArray>& taskFiles()
{
    static const auto files = [] {
        QMap<QString, QByteArray> found;
        for (QDirIterator it(taskResources, QDir::Files, QDirIterator::Subdirectories);
             it.hasNext();) {
            const QString path = it.next();
            found[path.mid(taskResources.size())] = readFile(path);
        }
        return found;
    }();
    return files;
}

QString unpackedEntryPoint()
{
    static QMutex mutex;
    const QMutexLocker lock(&mutex);
    const QString folder = cachePath("tasks/" + pythonTasksFingerprint());
    for (const auto& [name, content] : taskFiles().asKeyValueRange()) {
        if (readFile(folder + name) != content)
            writeFile(folder + name, content);
    }
    return folder + "/run.py";
}

/// A task words its answers in English, from the templates that it passes to phrase().
QString translatedPhrase(const QString& english)
{
    static const QRegularExpression use(R"re(phrase\(\s*"([^"]+)")re");
    static const QRegularExpression placeholder(R"(\\%\d)");
    for (const auto& found : use.globalMatch(QString::fromUtf8(taskFiles().values().join()))) {
        const QString source = found.captured(1);
        QString text = DataText{"Tasks", source}.text();
        if (text == source)
            continue;
        const QString pattern = QRegularExpression::escape(source).replace(placeholder, "(.+)");
        const auto match =
            QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(english);
        if (!match.hasMatch())
            continue;
        for (int index = match.lastCapturedIndex(); index > 0; --index)
            text.replace('%' + QString::number(index), translatedPhrase(match.captured(index)));
        return text;
    }
    return english;
}

Command taskCommand(Command python, const QString& task)
{
    python.arguments = QStringList{unpackedEntryPoint(), task};
    python.environment.insert("OPWRIGHT_BYTECODE", cachePath("bytecode"));
    return python;
}

} // namespace

PythonTask::PythonTask(const Command& python, const QString& task, const QJsonObject& request,
                       const CancelToken& cancel, LineSink sink)
    : m_child(taskCommand(python, task), cancel), m_sink(std::move(sink))
{
    send(request);
}

std::optional<QJsonObject> PythonTask::nextMessage()
{
    while (const auto line = m_child.nextLine()) {
        if (line->startsWith(messageMark)) {
            m_lastMessage =
                QJsonDocument::fromJson(line->mid(messageMark.size()).toUtf8()).object();
            if (const QJsonValue detail = m_lastMessage.value("detail"); detail.isString())
                m_lastMessage["detail"] = translatedPhrase(detail.toString());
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
    Outcome outcome = m_child.finish();
    // The messages are no part of what is searched for a failure's cause, and shown with it.
    outcome.output.remove(QRegularExpression('^' + QString(messageMark) + ".*\n",
                                             QRegularExpression::MultilineOption));
    return {m_lastMessage, outcome};
}

Variables cleanEnvironment()
{
    static const QRegularExpression steering(
        "^(DS_|PIP_|UV_|TORCH_CUDA_ARCH_LIST$|TORCH_EXTENSIONS_DIR$|MAX_JOBS$|PYTORCH_NVCC$|"
        "NINJA_STATUS$|MAKEFLAGS$|CLICOLOR_FORCE$|FORCE_COLOR$|"
        "PYTHON(HOME|SAFEPATH|INSPECT|OPTIMIZE|WARNINGS)$)");
    static const QRegularExpression indexAccess(
        "^(PIP|UV)_(.*INDEX.*|FIND_LINKS|TRUSTED_HOST|INSECURE_HOST|PROXY|(CLIENT_)?CERT|"
        "NATIVE_TLS|.*TIMEOUT|RETRIES|(NO_)?CONFIG(_FILE)?|(NO_)?CACHE(_DIR)?|KEYRING_PROVIDER)$");
    auto environment = Variables::inherited();
    for (const QString& name : environment.keys()) {
        if (steering.match(name).hasMatch() && !indexAccess.match(name).hasMatch())
            environment.remove(name);
    }
    for (const char* uvIndex : {"UV_DEFAULT_INDEX", "UV_INDEX_URL"}) {
        if (environment.contains(uvIndex) && !environment.contains("PIP_INDEX_URL"))
            environment.insert("PIP_INDEX_URL", environment.value(uvIndex));
    }
    environment.insert("PYTHONUTF8", "1");
    environment.insert("PYTHONIOENCODING", "utf-8");
    environment.insert("PYTHONUNBUFFERED", "1");
    // In pip's settings file these make it compile every package. pip ignores an empty value.
    for (const char* name : {"PIP_GLOBAL_OPTION", "PIP_INSTALL_OPTION", "PIP_BUILD_OPTION"})
        environment.insert(name, " ");
    environment.insert("PIP_NO_INPUT", "1");
    environment.insert("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    return environment;
}

QString pythonTasksFingerprint()
{
    static const QString fingerprint = sha256(taskFiles().values().join()).left(16);
    return fingerprint;
}

} // namespace opwright
