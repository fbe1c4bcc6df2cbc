#include "locators.h"

#include "core/formats/document.h"
#include "core/model/inventory.h"
#include "core/projects/project_folders.h"
#include "core/store/own_tools.h"

#include <QDir>

namespace opwright {
namespace {

using Candidates = QList<Candidate>;

Candidates inPrefixes(const QStringList& prefixes, const QString& kind = {})
{
    Candidates found;
    for (const QString& prefix : prefixes) {
        if (const QString program = pythonInPrefix(prefix); !program.isEmpty())
            found << Candidate{program, kind};
    }
    return found;
}

Candidates inProject(const QString& project)
{
    if (project.isEmpty())
        return {};
    QStringList prefixes = entriesOfAll({project, project + "/.pixi/envs", project + "/.direnv"});
    // Portable applications such as ComfyUI keep an embeddable Python beside their own folder.
    prefixes += entriesOf(parentOf(project), "python_embed*");
    prefixes.removeIf([](const QString& prefix) {
        return !pathExists(prefix + "/pyvenv.cfg") && !pathExists(prefix + "/conda-meta") &&
               entriesOf(prefix, "python3*._pth").isEmpty();
    });
    Candidates found = inPrefixes(prefixes);
    for (Candidate& candidate : found)
        candidate.mayRun = false;
    return found;
}

Candidates ofConda(const Host& host)
{
    QStringList roots{host.variable("CONDA_ROOT"), host.variable("MAMBA_ROOT_PREFIX")};
    if (const QString conda = host.variable("CONDA_EXE"); !conda.isEmpty())
        roots << parentOf(parentOf(conda));
    for (const QString& parent : host.places.condaParents) {
        for (const char* name : {"conda", "mamba", "anaconda3", "miniconda", "miniconda3",
                                 "miniforge3", "mambaforge", "micromamba"})
            roots << parent + '/' + name;
    }
    roots.removeAll(QString());

    QStringList folders;
    for (const QString& file :
         {host.home + "/.condarc", host.home + "/.mambarc", host.home + "/.conda/.condarc",
          host.home + "/.config/conda/.condarc", QString("/etc/conda/.condarc"),
          host.variable("CONDARC")})
        folders += condaEnvironmentsIn(file);
    folders << host.home + "/.conda/envs" << host.places.condaEnvironments;
    folders += host.variable("CONDA_ENVS_PATH").split(QDir::listSeparator());
    for (const QString& root : roots)
        folders << root + "/envs";
    const QString registered = readSettingsFile(host.home + "/.conda/environments.txt");
    return inPrefixes(roots + entriesOfAll(folders) +
                      registered.split(QRegularExpression("\r?\n")));
}

/// pipenv and virtualenvwrapper share their folders; pipenv's have a project with a Pipfile.
Candidates ofWorkonHome(const Host& host)
{
    Candidates found;
    for (const QString& prefix :
         entriesOfAll(QStringList{host.folderIn("WORKON_HOME", {})} + host.places.workon)) {
        const QString project = readSettingsFile(prefix + "/.project").trimmed();
        const bool pipenv = !project.isEmpty() && pathExists(project + "/Pipfile");
        found += inPrefixes({prefix}, pipenv ? "pipenv" : "virtualenvwrapper");
    }
    return found;
}

Candidates registered(const Host& host)
{
    Candidates found;
    for (const platform::RegisteredPython& python : platform::registeredPythons(host.variables)) {
        if (pathExists(python.program))
            found << Candidate{python.program, python.kind, true, python.version};
    }
    return found;
}

Candidates inFolders(const QStringList& folders)
{
    static const QRegularExpression interpreterName(R"(/python([23](\.\d+t?)?)?(\.exe)?$)");
    static const QRegularExpression holdsAliases(R"(/(shims|WindowsApps|Local/Python/bin)/?$)");
    Candidates found;
    for (const QString& folder : distinctPaths(folders)) {
        if (folder.contains(holdsAliases))
            continue;
        for (const QString& program : entriesOf(folder, "python*").filter(interpreterName))
            found << Candidate{program};
    }
    return found;
}

} // namespace

QString pythonInPrefix(const QString& prefix)
{
    if (prefix.isEmpty())
        return {};
    for (const QString& program : platform::pythonsInPrefix(absolutePath(prefix))) {
        const QFileInfo info(program);
        if (info.isFile() || info.isSymLink())
            return program;
    }
    return {};
}

QList<Candidate> locateInterpreters(const QString& project, const Host& host)
{
    const auto inside = [&](const char* variable, const QString& usual, const char* folder) {
        return entriesOf(host.folderIn(variable, usual) + folder);
    };
    const QString& home = host.home;
    const Candidates own = inPrefixes(ownPythons(host), ownPythonKind);
    if (const QString folders = host.variable("OPWRIGHT_PYTHON_PATH"); !folders.isEmpty())
        return inProject(project) + own +
               inFolders(
                   mapped(folders.split(QDir::listSeparator(), Qt::SkipEmptyParts), absolutePath));
    // The first to name an environment gives it its kind, so the most specific come first.
    return inProject(project) + own +
           inPrefixes({host.variable("VIRTUAL_ENV"), host.variable("CONDA_PREFIX")}) +
           inPrefixes(inside("PYENV_ROOT", host.places.pyenv, "/versions"), "pyenv") +
           ofConda(host) + inPrefixes(inside("PIXI_HOME", home + "/.pixi", "/envs")) +
           inPrefixes(inside("UV_PYTHON_INSTALL_DIR", host.places.uv, ""), "uv") +
           inPrefixes(entriesOf(poetryEnvironmentsFolder(host)), "poetry") +
           inPrefixes(entriesOfAll(entriesOfAll(
                          inside("HATCH_DATA_DIR", host.places.hatch, "/env/virtual"))),
                      "hatch") +
           ofWorkonHome(host) +
           inPrefixes(entriesOfAll({home + "/envs", home + "/venvs", home + "/.venvs"})
                      << home + "/.venv" << home + "/venv") +
           registered(host) + inFolders(host.searchPath() + host.places.programs);
}

QStringList condaEnvironmentsIn(const QString& condarc)
{
    static const QRegularExpression home(R"(^\$\{?HOME\}?)");
    const QVariantMap settings = parseYaml(readText(condarc)).root.toMap();
    QStringList folders = nonEmpty(mapped(
        itemsOf(settings["envs_dirs"]) + itemsOf(settings["envs_path"]), &QVariant::toString));
    return mapped(folders.replaceInStrings(home, "~"), absolutePath);
}

} // namespace opwright
