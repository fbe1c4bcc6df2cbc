#pragma once

#include "child_process.h"
#include "files.h"

#include <QDir>

namespace opwright {

/// This computer as a process sees it: its variables, and the folders that they lead to.
struct Host {
    /// The only reader of the process's own variables.
    static Host current();

    Variables variables;
    platform::Places places;
    QString home;
    QString cacheFolder;   ///< For what can be made again. Both follow OPWRIGHT_HOME.
    QString dataFolder;    ///< For what users would miss.
    QString programFolder; ///< Opwright's own.

    QString variable(const QString& name, const QString& fallback = {}) const
    {
        return variables.value(name, fallback);
    }
    /// The folder that a variable names, or else `usual`.
    QString folderIn(const QString& name, const QString& usual) const
    {
        return variable(name).isEmpty() ? usual : absolutePath(variable(name));
    }
    QString cachePath(const QString& name) const { return cacheFolder + '/' + name; }
    QString dataPath(const QString& name) const { return dataFolder + '/' + name; }
    /// Where fixes put toolkits, compilers and libraries. They go with the cache.
    QString toolsFolder() const { return cachePath("tools"); }
    /// Where fixes put Pythons. Environments are made from them, so they outlive the cache.
    QString pythonsFolder() const { return dataPath("pythons"); }
    QString shell() const { return platform::usersShell(variables); }
    /// The folders of PATH, without relative ones.
    QStringList searchPath() const;
    /// A name with a folder is a path; one without is looked for on PATH. Empty if it is not there.
    QString findProgram(const QString& nameOrPath) const;
};

/// What every stage works with: the host, and the way to cancel.
struct Context : Host {

    const CancelToken& cancel;
    std::shared_ptr<platform::FolderLock> cacheLock; ///< Keeps the cache from being cleared.

    /// The user's variables without those that would steer Python, pip or torch's builds.
    /// What pip needs to reach the user's index stays.
    /// The variables whose names begin with `prefix` go too.
    Variables cleanVariables(const QString& prefix = {}) const;
    /// With the clean variables, in a folder that has no module or setting which could steer it.
    Command commandFor(const QString& program, int timeoutSeconds = 0,
                       const QString& folder = QDir::rootPath()) const
    {
        return {program, {}, cleanVariables(), folder, timeoutSeconds};
    }
};

} // namespace opwright
