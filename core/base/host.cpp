#include "host.h"

#include "lists.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace opwright {

Host Host::current()
{
    const Variables variables = Variables::inherited();
    const auto folder = [&](QStandardPaths::StandardLocation location, const QString& inOwnHome) {
        const QString own = variables.value("OPWRIGHT_HOME");
        return QDir::cleanPath(own.isEmpty()
                                   ? QStandardPaths::writableLocation(location) + "/opwright"
                                   : absolutePath(own) + '/' + inOwnHome);
    };
    return {variables,
            platform::places(variables),
            QDir::homePath(),
            folder(QStandardPaths::GenericCacheLocation, "cache"),
            folder(QStandardPaths::GenericDataLocation, "data"),
            QCoreApplication::applicationDirPath()};
}

QStringList Host::searchPath() const
{
    QStringList folders = QDir::fromNativeSeparators(variable("PATH")).split(QDir::listSeparator());
    folders.removeIf([](const QString& folder) {
        return !QDir::isAbsolutePath(folder) || platform::belongsToOtherSystem(folder);
    });
    return distinct(folders);
}

QString Host::findProgram(const QString& nameOrPath) const
{
    return QDir::fromNativeSeparators(nameOrPath).contains('/')
               ? absolutePath(nameOrPath)
               : QStandardPaths::findExecutable(nameOrPath, searchPath());
}

Variables Context::cleanVariables(const QString& prefix) const
{
    static const QRegularExpression steering(
        "^(PIP_|UV_|LD(CXX)?SHARED$|"
        "TORCH_CUDA_ARCH_LIST$|TORCH_EXTENSIONS_DIR$|MAX_JOBS$|PYTORCH_NVCC$|"
        "NINJA_STATUS$|MAKEFLAGS$|CLICOLOR_FORCE$|FORCE_COLOR$|"
        "PYTHON(HOME|SAFEPATH|INSPECT|OPTIMIZE|WARNINGS)$)");
    static const QRegularExpression indexAccess(
        "^(PIP|UV)_(.*INDEX.*|FIND_LINKS|TRUSTED_HOST|INSECURE_HOST|PROXY|(CLIENT_)?CERT|"
        "NATIVE_TLS|SYSTEM_CERTS|.*TIMEOUT|.*RETRIES|(NO_)?CONFIG(_FILE)?|(NO_)?CACHE(_DIR)?|"
        "KEYRING_PROVIDER|CREDENTIALS_DIR|OFFLINE|USE_(FEATURE|DEPRECATED)|(ONLY|PREFER)_BINARY|"
        "EXCLUDE_NEWER|UPLOADED_PRIOR_TO)$");
    Variables environment = variables;

    for (const QString& name : environment.keys()) {
        if ((!prefix.isEmpty() && name.startsWith(prefix)) ||
            (name.contains(steering) && !name.contains(indexAccess)))
            environment.remove(name);
    }
    // Children run in other folders.
    for (const char* name : {"PIP_CONFIG_FILE", "PIP_CERT", "PIP_CLIENT_CERT", "UV_CONFIG_FILE"}) {
        if (QFileInfo(environment.value(name)).isFile())
            environment.insert(name, absolutePath(environment.value(name)));
    }
    if (const QString path = variable("PYTHONPATH"); !path.isEmpty()) {
        const auto absolute = [](const QString& entry) {
            return QDir::toNativeSeparators(QDir::cleanPath(QDir::current().filePath(entry)));
        };
        environment.insert(
            "PYTHONPATH",
            mapped(path.split(QDir::listSeparator()), absolute).join(QDir::listSeparator()));
    }
    // Qt reads the names of files as UTF-8. Python on Windows gets them right without this, and
    // with it would refuse a .pth file or a pip.ini in the local code page.
    if (!platform::isWindows())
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

} // namespace opwright
