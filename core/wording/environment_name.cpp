#include "core/base/files.h"
#include "core/base/text.h"
#include "status_rows.h"

#include <QDir>

namespace opwright {
namespace {

/// As the files of a Python that is no environment give it.
QString versionOfSystemPython(const QString& python, const QString& prefix)
{
    QStringList names{fileNameOf(python), fileNameOf(QFileInfo(python).canonicalFilePath())};
    names += mapped(entriesOf(prefix, "python3?*.dll"), fileNameOf);
    const QString minor = captured(names.join(' '), R"(python3\.?(\d+))");
    return minor.isEmpty() ? QString() : "3." + minor;
}

} // namespace

QString environmentName(const QString& python, const QString& project)
{
    if (python.isEmpty())
        return project.isEmpty() ? Text::tr("a new environment") : fileNameOf(project);
    const QString path = QDir::cleanPath(QDir::fromNativeSeparators(python));
    const QString prefix = QFileInfo(path).isDir() ? path : platform::prefixOfPython(path);
    const bool isEnvironment = !pathExists(path) || pathExists(prefix + "/pyvenv.cfg") ||
                               pathExists(prefix + "/conda-meta") ||
                               !entriesOf(prefix, "python3*._pth").isEmpty();
    if (!isEnvironment)
        return ("Python " + versionOfSystemPython(path, prefix)).trimmed();
    // These names say nothing, so the folder that they are in stands for them.
    static const QRegularExpression hidden(
        R"(/(\.v?env|\.conda|\.pixi/envs/default|\.direnv/[^/]+|python_embed\w*)$)");
    static const QRegularExpression plain(R"(/v?env$)");
    QString folder = QString(prefix).remove(hidden);
    if (!project.isEmpty() && parentOf(folder) == absolutePath(project))
        folder.remove(plain);
    return fileNameOf(fileNameOf(folder).isEmpty() ? prefix : folder);
}

QString environmentName(const Situation& situation)
{
    const QString& folder = situation.request.newEnvironment;
    const QString& python = situation.environment.python;
    return environmentName(python.isEmpty() && !folder.isEmpty() ? folder + "/bin/python" : python,
                           situation.project ? situation.project->folder
                                             : situation.request.project);
}

} // namespace opwright
