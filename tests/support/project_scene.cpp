#include "tests/support/project_scene.h"

#include "core/base/files.h"
#include "tests/support/small_wheels.h"

#include <QDirIterator>

namespace opwright::test {
namespace {

constexpr std::array borrowed{"/torch.pth", "/requirements.pth"};

QString outputIn(const QString& folder, const QStringList& words)
{
    return outputOf("env", QStringList{"--chdir", folder} + words);
}

QString manifestFor(const QString& tool)
{
    if (tool == "pip")
        return "--index-url INDEX\ndeepspeed==0.20.4  # For offloading.\n";
    if (tool == "pixi")
        return "[workspace]\nchannels = ['conda-forge']\nplatforms = ['linux-64']\n"
               "conda-pypi-map = { conda-forge = 'names.json' }\n"
               "[dependencies]\npython = '3.11.*'\nsetuptools = '<82'\n[pypi-options]\nindex-url = "
               "'INDEX'\n"
               "[pypi-dependencies]\ndeepspeed = '>=0.16' # For offloading.\n";
    return QString("[project]\nname = 'thesis'\nversion = '1'\nrequires-python = '>=3.10,<4'\n"
                   "dependencies = [\n  'deepspeed>=0.16', # For offloading.\n]\n") +
           (tool == "uv" ? "[[tool.uv.index]]\nurl = 'INDEX'\ndefault = true\n"
                         : "[tool.poetry]\npackage-mode = false\n"
                           "[[tool.poetry.source]]\nname = 'lab'\nurl = 'INDEX'\n");
}

} // namespace

ProjectScene::ProjectScene(QString toolName) : tool(std::move(toolName))
{
    const Sandbox& box = sample.box;
    box.hideUserTools();
    makeFolder(box.path("bin"));
    if (tool != "pip")
        QFile::link(parentOf(providedPython(tool == "uv" ? "tools" : tool)) + '/' + tool,
                    box.path("bin/" + tool));
    setVariable("PIXI_CACHE_DIR", qEnvironmentVariable("OPWRIGHT_DEV_CACHE") + "/pixi-cache");
    setVariable("UV_PYTHON_DOWNLOADS", "never");

    sample.publishIn("index/deepspeed");
    QFile::copy(smallWheel(box, "deepspeed", "0.20.4",
                           {{"deepspeed/__init__.py", "def main(): print('without ops')"}}),
                box.path("index/deepspeed/deepspeed-0.20.4-py3-none-any.whl"));
    qunsetenv("PIP_NO_INDEX");

    const QString manifest = tool == "pip"    ? "requirements.txt"
                             : tool == "pixi" ? "pixi.toml"
                                              : "pyproject.toml";
    box.write("my thesis/" + manifest, manifestFor(tool).replace("INDEX", index.address()));
    box.write("my thesis/names.json", "{}");
    // GitHub's template for Python has the last one.
    box.write("my thesis/.gitignore", ".venv\n.pixi\nwheels/\n");
    outputIn(project, {"git", "init", "--quiet"});
    python = sync(project);
}

QString ProjectScene::sync(const QString& folder) const
{
    const QString environment = tool == "pixi"
                                    ? ".pixi/envs/default"
                                    : qEnvironmentVariable("UV_PROJECT_ENVIRONMENT", ".venv");
    QString found = QDir(folder).filePath(environment + "/bin/python");
    if (tool == "pip") {
        if (!QFile::exists(found))
            outputIn(folder, {Sandbox::systemPython(), "-m", "venv", "--without-pip", ".venv"});
        outputIn(folder, {providedPython("new-pip"), "-m", "pip", "--python", found, "install",
                          "-r", "requirements.txt"});
    } else {
        // Poetry would start pip on each package that it sees through them, to no effect.
        if (tool == "poetry" && folder == project && !python.isEmpty()) {
            for (const char* name : borrowed)
                QFile::remove(sitePackagesOf(python) + name);
        }
        outputIn(folder, {tool, tool == "pixi" ? "install" : "sync"});
    }
    if (tool == "poetry")
        found = outputIn(folder, {tool, "env", "info", "--executable"});
    for (const char* name : borrowed)
        QFile::copy(sample.packages + name, sitePackagesOf(found) + name);
    return found;
}

QString ProjectScene::versionRunIn(const QString& folder) const
{
    return outputIn(folder, tool == "pip" ? QStringList{".venv/bin/deepspeed"}
                                          : QStringList{tool, "run", "deepspeed"})
        .section('\n', -1);
}

CliRun ProjectScene::run(const QStringList& words) const
{
    return runCli(words + QStringList{"--json"}, {"env", "--chdir", project});
}

QStringList ProjectScene::files() const
{
    static const QRegularExpression skipped(R"(/\.(venv|pixi|git)(/|$))");
    QStringList found;
    QDirIterator entries(project, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    while (entries.hasNext()) {
        if (const QFileInfo entry = entries.nextFileInfo(); !entry.filePath().contains(skipped))
            found << entry.filePath() + ' ' +
                         (entry.isFile() ? sha256OfFile(entry.filePath()) : QString());
    }
    found.sort();
    return found;
}

QString ProjectScene::cloneForColleague() const
{
    outputIn(project, {"git", "add", "--all"});
    outputIn(project, {"git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit",
                       "--quiet", "--message", "Ops"});
    const QString home = sample.box.path("colleague");
    outputOf("git", {"clone", "--quiet", project, home + "/work"});
    setVariable("HOME", home);
    setVariable("OPWRIGHT_HOME", home + "/opwright");
    return home + "/work";
}

} // namespace opwright::test
