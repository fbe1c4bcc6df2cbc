#include "tests/support/project_lab.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "tests/support/small_wheels.h"
#include "tests/support/tiny_extension.h"

#include <QDirIterator>
#include <QJsonArray>

namespace opwright::test {

ProjectLab::ProjectLab(const QString& tool)
{
    const QByteArray requirements = qgetenv("OPWRIGHT_TEST_REQUIREMENTS");
    for (const auto& [version, name] : {std::pair("2.10.0", "conda-torch"), {"2.11.0", "torch"}})
        publishWheel("torch", version,
                     {{"real_torch.pth", pathFileFor(providedPython(name)) + '\n' + requirements}});
    for (const char* version : {"1.0", "2.0"}) {
        publishWheel("helper", version, {{"helper.py", QByteArray("VERSION = ") + version}});
        publishKern(version, !tool.isEmpty() && tool != "conda");
    }
    publishWheel("trainer", "1.0",
                 {{"trainer.py", "import kern._C"}, {"requires", "Requires-Dist: kern\n"}});

    box.hideUserTools();
    hideGpus();
    makeFolder(box.path("bin"));
    // Outside conda's Python, conda's torch has to be shown its libraries.
    for (const QString& library :
         entriesOf(platform::prefixOfPython(providedPython("conda-torch")) + "/lib", "lib*.so*")) {
        const QString name = fileNameOf(library);
        if (name.startsWith("libstdc++") || !pathExists("/usr/lib/x86_64-linux-gnu/" + name))
            QFile::link(library, box.path("bin/" + name));
    }
    setVariable("LD_LIBRARY_PATH", box.path("bin"));
    const QString uv = parentOf(providedPython("tools")) + "/uv";
    if (!tool.isEmpty())
        QFile::link(tool == "uv" ? uv : parentOf(providedPython(tool)) + '/' + tool,
                    box.path("bin/" + tool));
    // Opwright's own uv, as if it had been fetched.
    box.write("opwright/cache/tools/uv/.complete", {});
    makeFolder(box.path("opwright/cache/tools/uv/bin"));
    QFile::link(uv, box.path("opwright/cache/tools/uv/bin/uv"));
    const QString cache = qEnvironmentVariable("OPWRIGHT_DEV_CACHE");
    setVariable("PIXI_CACHE_DIR", cache + "/pixi-cache");
    setVariable("CONDA_PKGS_DIRS", cache + "/conda-packages");
    setVariable("CONDA_NUMBER_CHANNEL_NOTICES", "0");
    setVariable("UV_PYTHON_DOWNLOADS", "never");
    setVariable("PIP_INDEX_URL", index.address());
    for (const char* name : {"PIP_NO_INDEX", "PIP_FIND_LINKS"})
        qunsetenv(name);
    write(".gitignore", ".venv\n.pixi\n.conda\n");
    gitIn(project, {"init", "--quiet"});
}

QString ProjectLab::write(const QString& name, QString content) const
{
    return box.write("my project/" + name, content.replace("INDEX", index.address()));
}

void ProjectLab::edit(const QString& name, const QString& before, const QString& after) const
{
    const QString text = readText(project + '/' + name);
    if (!text.contains(before))
        qFatal("%s has no %s", qUtf8Printable(name), qUtf8Printable(before));
    write(name, QString(text).replace(before, after));
}

QString ProjectLab::extension(const QString& folder, const QString& name, const QString& value,
                              const QString& before) const
{
    // The call ties the module to one release of torch, and needs none of torch's slow headers.
    const QString code =
        "namespace at { int get_num_threads(); } double value() { at::get_num_threads(); return " +
        value + "; }";
    QString path = QDir::cleanPath(tinySource(box, "my project/" + folder, code, {}, before));
    removeEntry(path + "/tiny");
    writeFile(path + '/' + name + "/__init__.py", "import torch\n");
    writeFile(path + "/setup.py", readFile(path + "/setup.py").replace("tiny", name.toUtf8()));
    return path;
}

QString ProjectLab::publishWheel(const QString& name, const QString& version,
                                 const QMap<QString, QByteArray>& files) const
{
    QString wheel = smallWheel(box, name, version, files);
    writeFile(box.path("index/" + name + '/' + fileNameOf(wheel)), readFile(wheel));
    return wheel;
}

void ProjectLab::publishKern(const QString& version, bool isStatic) const
{
    const QString name = "kern-" + version;
    const QString folder =
        extension("../unpacked/" + name, "kern", version + " + FAST",
                  "modules[0].define_macros.append(('FAST', os.environ.get('KERN_FAST', '0')))");
    writeFile(folder + "/setup.py",
              readFile(folder + "/setup.py")
                  .replace("cmdclass=", "install_requires=['torch'], cmdclass="));
    const QByteArray fields = "Name: kern\nVersion: " + version.toUtf8();
    writeFile(folder + "/PKG-INFO", isStatic
                                        ? "Metadata-Version: 2.2\nRequires-Dist: torch\n" + fields
                                        : "Metadata-Version: 2.1\n" + fields);
    writeFile(folder + "/kern.egg-info/requires.txt", "torch\n");
    makeFolder(box.path("index/kern"));
    outputOf("tar",
             {"-czf", box.path("index/kern/" + name + ".tar.gz"), "-C", parentOf(folder), name});
}

QString ProjectLab::tool(const QStringList& words) const
{
    return outputOf("env", QStringList{"--chdir", project} + words);
}

CliRun ProjectLab::run(const QStringList& words) const
{
    return runCli(words + QStringList{"--json"}, {"env", "--chdir", project});
}

CliRun ProjectLab::setUp(const QStringList& more) const
{
    return run(QStringList{"setup", "--yes", "--accelerator", "cpu"} + more);
}

QString ProjectLab::printed(const QString& code, const QString& prefix) const
{
    return tool({project + '/' + prefix + "/bin/python", "-Bc", code}).section('\n', -1);
}

QStringList ProjectLab::installed(const QString& pattern) const
{
    return mapped(entriesOf(project + "/.venv/lib/python3.11/site-packages", pattern), fileNameOf);
}

QStringList ProjectLab::files() const
{
    static const QRegularExpression skipped(R"(/\.(venv|pixi|conda|git)(/|$))");
    QStringList found;
    for (const QFileInfo& entry : entriesBelow(project)) {
        if (!entry.filePath().contains(skipped))
            found << entry.filePath().mid(project.size()) + ' ' +
                         (entry.isFile() ? sha256OfFile(entry.filePath()) : QString());
    }
    found.sort();
    return found;
}

QMap<QString, QString> needStates(const CliRun& run)
{
    QMap<QString, QString> states;
    for (const QJsonValue each : run.json["needs"].toArray())
        states[each["name"].toString()] = each["state"].toString();
    return states;
}

} // namespace opwright::test
