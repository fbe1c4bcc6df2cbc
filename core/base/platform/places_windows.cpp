#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "platform.h"

#include <QDir>
#include <QSettings>

#include <windows.h>
#include <winioctl.h>

namespace opwright::platform {
namespace {

QString folderIn(const Variables& variables, const char* name)
{
    return QDir::fromNativeSeparators(variables.value(name));
}

QStringList newestFirst(QStringList paths)
{
    const auto version = [](const QString& path) {
        return versionOf(captured(path, R"(([\d.]+)$)"));
    };
    std::ranges::sort(paths, std::greater(), version);
    return paths;
}

/// As PEP 514 lays it out.
QList<RegisteredPython> pythonsInRegistry(const QString& hive, QSettings::Format view)
{
    QSettings registry(hive + R"(\Software\Python)", view);
    QList<RegisteredPython> found;
    for (const QString& company : registry.childGroups()) {
        if (company == "PyLauncher")
            continue;
        registry.beginGroup(company);
        for (const QString& tag : registry.childGroups()) {
            const QString prefix = registry.value(tag + "/InstallPath/Default").toString();
            const QString program =
                registry.value(tag + "/InstallPath/ExecutablePath", prefix + "/python.exe")
                    .toString();
            // The Store's are listed by their aliases, as their own folder cannot be started from.
            if (QDir::isAbsolutePath(program) && program != "/python.exe" &&
                !program.contains("WindowsApps"))
                found << RegisteredPython{QDir::cleanPath(program), "registry"};
        }
        registry.endGroup();
    }
    return found;
}

/// Empty unless the file is an alias of a Store application.
QByteArray aliasData(const QString& path)
{
    const HANDLE file = CreateFileW(
        QDir::toNativeSeparators(path).toStdWString().c_str(), 0, FILE_SHARE_READ, nullptr,
        OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return {};
    QByteArray data(MAXIMUM_REPARSE_DATA_BUFFER_SIZE, 0);
    DWORD size = 0;
    DeviceIoControl(file, FSCTL_GET_REPARSE_POINT, nullptr, 0, data.data(),
                    MAXIMUM_REPARSE_DATA_BUFFER_SIZE, &size, nullptr);
    CloseHandle(file);
    return data.left(size).replace('\0', "");
}

} // namespace

bool belongsToOtherSystem(const QString& /*folder*/)
{
    return false;
}

QStringList standardCudaRoots(const Variables& variables)
{
    QStringList roots =
        entriesOf(folderIn(variables, "ProgramFiles") + "/NVIDIA GPU Computing Toolkit/CUDA", "v*");
    for (const QString& name : variables.keys()) {
        if (name.startsWith("CUDA_PATH_V", Qt::CaseInsensitive))
            roots << QDir::cleanPath(variables.value(name));
    }
    return newestFirst(roots);
}

QStringList windowsSdks(const Variables& variables)
{
    const QSettings kits(R"(HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Windows Kits\Installed Roots)",
                         QSettings::Registry32Format);
    const QString root =
        kits.value("KitsRoot10", folderIn(variables, "ProgramFiles(x86)") + "/Windows Kits/10")
            .toString();
    QStringList versions;
    for (const QString& folder : newestFirst(entriesOf(QDir::cleanPath(root + "/Include")))) {
        if (QFileInfo::exists(folder + "/um/Windows.h") &&
            QFileInfo::exists(folder + "/ucrt/corecrt.h"))
            versions << fileNameOf(folder);
    }
    return versions;
}

QStringList pythonsInPrefix(const QString& prefix)
{
    return {prefix + "/Scripts/python.exe", prefix + "/python.exe", prefix + "/bin/python.exe"};
}

QString prefixOfPython(const QString& program)
{
    const QString folder = parentOf(program);
    const QString name = fileNameOf(folder).toLower();
    return name == "scripts" || name == "bin" ? parentOf(folder) : folder;
}

QStringList sitePackagesInPrefix(const QString& prefix, const QString& /*majorMinor*/)
{
    return {prefix + "/Lib/site-packages"};
}

QStringList userSitePackages(const Variables& variables, const QString& majorMinor)
{
    return {folderIn(variables, "APPDATA") + "/Python/Python" + QString(majorMinor).remove('.') +
            "/site-packages"};
}

QList<RegisteredPython> registeredPythons(const Variables& variables)
{
    const QString local = folderIn(variables, "LOCALAPPDATA");
    QList<RegisteredPython> found;
    for (const QString& folder : entriesOf(local + "/Python", "pythoncore-*"))
        found << RegisteredPython{folder + "/python.exe", "install-manager"};
    found += pythonsInRegistry("HKEY_CURRENT_USER", QSettings::NativeFormat) +
             pythonsInRegistry("HKEY_LOCAL_MACHINE", QSettings::Registry64Format) +
             pythonsInRegistry("HKEY_LOCAL_MACHINE", QSettings::Registry32Format);
    for (const QString& folder :
         entriesOf(local + "/Microsoft/WindowsApps", "PythonSoftwareFoundation.Python.3.*"))
        found << RegisteredPython{folder + "/python.exe", "store",
                                  captured(folder, R"(Python\.(3\.\d+)_)")};
    for (const QString& parent : {QDir::homePath(), QDir::rootPath()}) {
        for (const QString& release : entriesOf(parent, "WPy64-*")) {
            for (const QString& folder : entriesOf(release, "python*"))
                found << RegisteredPython{folder + "/python.exe", "winpython"};
        }
    }
    return found;
}

bool isPythonStub(const QString& program)
{
    if (!parentOf(program).endsWith("/Microsoft/WindowsApps", Qt::CaseInsensitive))
        return false;
    const QByteArray alias = aliasData(program);
    return alias.isEmpty() || alias.contains("AppInstallerPythonRedirector");
}

Places places(const Variables& variables)
{
    const QString home = QDir::homePath();
    const QString local = folderIn(variables, "LOCALAPPDATA");
    return {.programs = {folderIn(variables, "SystemRoot") + "/System32"},
            .settings = folderIn(variables, "APPDATA"),
            .vswhere = folderIn(variables, "ProgramFiles(x86)") +
                       "/Microsoft Visual Studio/Installer/vswhere.exe",
            .pyenv = variables.contains("PYENV") ? folderIn(variables, "PYENV")
                                                 : home + "/.pyenv/pyenv-win",
            .uv = folderIn(variables, "APPDATA") + "/uv/python",
            .poetryCache = local + "/pypoetry/Cache",
            .poetrySettings = folderIn(variables, "APPDATA") + "/pypoetry",
            .hatch = local + "/hatch",
            .condaParents = {home, local, folderIn(variables, "ProgramData"),
                             QDir::rootPath().chopped(1)},
            .condaEnvironments = {local + "/conda/conda/envs",
                                  folderIn(variables, "APPDATA") + "/mamba/envs"},
            .workon = {home + "/Envs", home + "/.virtualenvs"},
            .torchExtensions = local + "/torch_extensions/torch_extensions/Cache"};
}

} // namespace opwright::platform
