#include "core/base/files.h"
#include "core/base/text.h"
#include "platform.h"

#include <QDir>
#include <QStandardPaths>

namespace opwright::platform {

QStringList windowsSdks(const Variables& /*variables*/)
{
    return {};
}

QString prefixOfPython(const QString& program)
{
    return parentOf(parentOf(program));
}

QStringList userSitePackages(const Variables& /*variables*/, const QString& majorMinor)
{
    return sitePackagesInPrefix(QDir::homePath() + "/.local", majorMinor);
}

QList<RegisteredPython> registeredPythons(const Variables& /*variables*/)
{
    return {};
}

bool isPythonStub(const QString& /*program*/)
{
    return false;
}

Places places(const Variables& /*variables*/)
{
    const QString home = QDir::homePath();
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    const QString settings =
        QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    return {.programs = {"/usr/local/bin", "/usr/bin", "/bin"},
            .settings = settings,
            .pyenv = home + "/.pyenv",
            .uv = data + "/uv/python",
            .poetryCache = cache + "/pypoetry",
            .poetrySettings = settings + "/pypoetry",
            .hatch = data + "/hatch",
            .condaParents = {home, "/opt", "/usr/local", data},
            .workon = {home + "/.virtualenvs", data + "/virtualenvs"},
            .torchExtensions = cache + "/torch_extensions"};
}

bool belongsToOtherSystem(const QString& folder)
{
    static const bool inWsl = enclosure() == "wsl";
    return inWsl && !captured(folder, "^/mnt/([a-z])/").isEmpty();
}

QStringList pythonsInPrefix(const QString& prefix)
{
    return {prefix + "/bin/python", prefix + "/bin/python3"};
}

QStringList sitePackagesInPrefix(const QString& prefix, const QString& majorMinor)
{
    return {prefix + "/lib/python" + majorMinor + "/site-packages",
            prefix + "/lib64/python" + majorMinor + "/site-packages",
            prefix + "/local/lib/python" + majorMinor + "/dist-packages",
            prefix + "/lib/python3/dist-packages"};
}

QStringList standardCudaRoots(const Variables& /*variables*/)
{
    return entriesOf("/usr/local", "cuda*") + entriesOf("/opt", "cuda*");
}

} // namespace opwright::platform
