#include "tests/support/sandbox.h"

#include "core/base/child_process.h"
#include "core/base/files.h"

#include <QDateTime>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace opwright::test {
namespace {

void keepOnly(const QString& folder, const QString& pattern)
{
    const QRegularExpression kept("/(" + pattern + ")$");
    for (const QString& entry : entriesOf(folder)) {
        if (!entry.contains(kept))
            removeEntry(entry);
    }
}

} // namespace

void KeptVariables::restore() const
{
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys())
        qunsetenv(name.toUtf8());
    for (const QString& name : m_before.keys())
        setVariable(name.toUtf8(), m_before.value(name));
}

Sandbox::Sandbox()
{
    becomeHome();
}

void Sandbox::becomeHome() const
{
    setVariable("OPWRIGHT_HOME", qEnvironmentVariable("OPWRIGHT_TEST_HOME", path("opwright")));
}

void Sandbox::startOver() const
{
    m_variables.restore();
    becomeHome();
    keepOnly(path(), "env|opwright");
    keepOnly(path("opwright"), "cache");
    keepOnly(path("opwright/cache"), "probes");
    emptyEnvironment();
}

void Sandbox::emptyEnvironment() const
{
    keepOnly(path("env"), "bin|include|lib|lib64|pyvenv.cfg");
    keepOnly(path("env/bin"), "python[0-9.]*|[aA]ctivate.*");
    keepOnly(sitePackagesOf(path("env/bin/python")), "(torch|requirements).pth");
}

QString Sandbox::path(const QString& name) const
{
    return QDir::cleanPath(m_folder.filePath(name));
}

QString Sandbox::write(const QString& name, const QString& content) const
{
    writeFile(path(name), content.toUtf8());
    return path(name);
}

QString Sandbox::script(const QString& name, const QString& shellCommands) const
{
    // Another process writes it. A thread that forks meanwhile would keep our handle open, and
    // Linux starts no file that is open for writing.
    const QString draft = write("script-draft", "#!/bin/sh\n" + shellCommands + '\n');
    outputOf("/usr/bin/install", {"-D", draft, path(name)});
    removeEntry(draft);
    return path(name);
}

QString Sandbox::venv(const QString& name, const QString& base) const
{
    outputOf(base, {"-m", "venv", "--without-pip", path(name)});
    return platform::pythonsInPrefix(path(name)).first();
}

QString Sandbox::systemPython()
{
    return platform::isWindows() ? qEnvironmentVariable("OPWRIGHT_TEST_PYTHON")
                                 : "/usr/bin/python3";
}

QString Sandbox::venvWithTorch(const QString& name) const
{
    const QString base = qEnvironmentVariable("OPWRIGHT_TEST_PYTHON");
    if (base.isEmpty())
        qFatal("OPWRIGHT_TEST_PYTHON is not set; run the tests with scripts/test.");
    return venvOver(name, base);
}

QString Sandbox::venvWithRequirements(const QString& name) const
{
    QString python = venvWithTorch(name);
    writeFile(sitePackagesOf(python) + "/requirements.pth", qgetenv("OPWRIGHT_TEST_REQUIREMENTS"));
    return python;
}

QString Sandbox::venvLacking(const QString& name, const QStringList& requirements) const
{
    QString python = venvWithTorch(name);
    const QString folder = path(name + "-requirements");
    makeFolder(folder);
    for (const QString& entry : entriesOf(qEnvironmentVariable("OPWRIGHT_TEST_REQUIREMENTS"))) {
        const QString file = QFileInfo(entry).fileName();
        if (std::ranges::none_of(requirements,
                                 [&](const QString& each) { return file.startsWith(each); }))
            QFile::link(entry, folder + '/' + file);
    }
    writeFile(sitePackagesOf(python) + "/requirements.pth", folder.toUtf8());
    return python;
}

QString Sandbox::venvOver(const QString& name, const QString& base) const
{
    QString python = venv(name, base);
    writeFile(sitePackagesOf(python) + "/torch.pth", pathFileFor(base));
    return python;
}

void Sandbox::hideUserTools() const
{
    static const QRegularExpression locating(
        "^(PYENV|CONDA|MAMBA|PIXI|UV|POETRY|HATCH|XDG|CUDA|VIRTUAL|WORKON)_(?!VISIBLE)|^CXX$");
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys().filter(locating))
        qunsetenv(name.toUtf8());
    setVariable("HOME", path());
    setVariable("PATH", path("bin") + ":/usr/bin:/bin");
}

void setVariable(const char* name, const QString& value)
{
    qputenv(name, value.toUtf8());
}

void hideGpus()
{
    setVariable("CUDA_VISIBLE_DEVICES", "-1");
}

QString outputOf(const QString& program, const QStringList& arguments)
{
    const ProcessResult outcome = runProgram({program, arguments}, CancelToken::never());
    if (!outcome.succeeded())
        qFatal("%s failed: %s", qUtf8Printable(program), qUtf8Printable(outcome.output));
    return outcome.output.trimmed();
}

QString sitePackagesOf(const QString& python)
{
    return QDir::fromNativeSeparators(outputOf(
        python, {"-X", "utf8", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"}));
}

QByteArray pathFileFor(const QString& python)
{
    // A third of the time of a script that imports torch would go into collecting no garbage.
    return "import atexit, gc; gc.set_threshold(500000); atexit.register(gc.freeze)\n" +
           sitePackagesOf(python).toUtf8();
}

QString providedPython(const QString& name)
{
    return qEnvironmentVariable("OPWRIGHT_DEV_CACHE") + '/' + name + "/bin/python";
}

QString snapshotOf(const QString& folder)
{
    QStringList entries;
    QDirIterator it(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (it.hasNext()) {
        const QFileInfo file = it.nextFileInfo();
        entries << file.filePath() + file.lastModified().toString(Qt::ISODateWithMs);
    }
    entries.sort();
    return hashOf(entries);
}

QMap<QString, QString> CliRun::ops(const QString& field) const
{
    QMap<QString, QString> values;
    for (const QJsonValue op : json["ops"].toArray())
        values[op["name"].toString()] = op[field].toString();
    return values;
}

QStringList CliRun::causes() const
{
    QStringList found;
    for (const QJsonValue finding : json["findings"].toArray())
        found << finding["cause"].toString();
    return found;
}

CliRun runCli(const QStringList& arguments, const QStringList& launcher)
{
    const QStringList words = launcher + QStringList{OPWRIGHT_PROGRAM} + arguments;
    QProcess process;
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(words.first(), words.mid(1));
    process.waitForFinished(-1);
    const QByteArray output = process.readAllStandardOutput();
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QJsonDocument::fromJson(output).object(), output, process.readAllStandardError()};
}

} // namespace opwright::test
