#include "core/base/files.h"
#include "core/base/text.h"
#include "core/runtime/distributions.h"
#include "swap.h"

#include <QDir>
#include <QSet>

#include <filesystem>

namespace opwright {
namespace {

bool isRealFolder(const QFileInfo& info)
{
    return info.isDir() && !info.isSymbolicLink();
}

QFileInfoList treeOf(const QString& top)
{
    const QFileInfo info(top);
    return QFileInfoList{info} + (isRealFolder(info) ? entriesBelow(top) : QFileInfoList());
}

/// Gathers the files and folders that leave an environment.
class Departures {
public:
    explicit Departures(const Environment& environment) : m_root(environment.sitePackages) {}

    void addTree(const QString& top)
    {
        for (const QFileInfo& entry : treeOf(top))
            isRealFolder(entry) ? addFolder(entry.filePath()) : addFile(entry.filePath());
    }

    void addFile(const QString& path)
    {
        const QFileInfo info(path);
        if (info.isFile() || info.isSymbolicLink())
            m_files << m_root.relativeFilePath(path);
    }

    /// `metadata` is one of its entries in distributionsIn.
    void addDistribution(const QString& name, const QString& metadata)
    {
        const QString packages = parentOf(metadata);
        // Whole, for what was built or copied into it later, and as not every installer lists
        // files.
        const QString ownFolder = packages + '/' + QString(name).replace('-', '_');
        addTree(ownFolder);
        addTree(metadata);
        QStringList listed;
        for (const QString& path : pathsInRecord(readFile(metadata + "/RECORD")))
            listed << QDir::cleanPath(QDir(packages).filePath(path));
        for (const QString& path : QString(readFile(metadata + "/installed-files.txt")).split('\n'))
            listed << QDir::cleanPath(metadata + '/' + path.trimmed());
        const QString prefix =
            QDir::cleanPath(packages + (platform::isWindows() ? "/../.." : "/../../.."));
        for (const QString& path : listed) {
            if (path.startsWith(ownFolder + '/') || !path.startsWith(prefix))
                continue;
            for (const QString& file : bytecodeOf(path) + QStringList{path}) {
                addFile(file);
                for (QString up = parentOf(file); up.startsWith(packages + '/'); up = parentOf(up))
                    addFolder(up);
            }
        }
    }

    /// The leaving link that `path` leads through, or empty. What lies behind one is someone's
    /// checkout or another environment, and stays.
    QString linkAbove(const QString& path) const
    {
        const QString top = path.section('/', 0, 0);
        return top != path && m_files.contains(top) ? top : QString();
    }

    void addTo(Swap& swap) const
    {
        const auto stays = [this](const QString& path) { return !linkAbove(path).isEmpty(); };
        swap.outgoing = m_files.values();
        swap.outgoing.removeIf(stays);
        swap.outgoing.sort();
        swap.oldFolders = m_folders;
        swap.oldFolders.removeIf([&](const auto& folder) { return stays(folder.key()); });
    }

private:
    void addFolder(const QString& path)
    {
        std::error_code error;
        const auto status = std::filesystem::symlink_status(path.toStdU16String(), error);
        if (std::filesystem::is_directory(status))
            m_folders[m_root.relativeFilePath(path)] = static_cast<int>(status.permissions());
    }

    QDir m_root;
    QSet<QString> m_files;
    QMap<QString, int> m_folders;
};

/// Fedora has a lib64 beside lib, which in a venv is a link to it. The user site is not among them:
/// other Pythons use it too.
QStringList foldersToClear(const Environment& environment)
{
    QStringList folders = environment.importPaths;
    const QString own = QFileInfo(environment.sitePackages).canonicalFilePath();
    folders.removeIf([&](const QString& folder) {
        return QFileInfo(folder).canonicalFilePath() == own ||
               QString(folder).replace("/lib64/", "/lib/") != environment.sitePackages;
    });
    return folders << environment.sitePackages;
}

/// An old-style editable install is a line in a file that others share.
void stageWithoutLink(const QString& eggLink, const QString& stagedPackages)
{
    const QByteArray checkout = readFile(eggLink).split('\n').first().trimmed();
    QByteArrayList lines = readFile(parentOf(eggLink) + "/easy-install.pth").split('\n');
    if (lines.removeIf([&](const QByteArray& line) { return line.trimmed() == checkout; }) > 0)
        writeFile(stagedPackages + "/easy-install.pth", lines.join('\n'));
}

/// Empty for the installer's own files.
QString destinationOf(const QString& staged, const Environment& environment)
{
    if (const QString name = captured(staged, "(?:site|dist)-packages/(.*)"); !name.isEmpty())
        return environment.sitePackages + '/' + name;
    // Debian's Python puts "local" between a prefix and all else.
    const QString name = captured(staged, "^new/(?:local/)?(.+/.+)");
    return name.isEmpty() ? name : parentOf(environment.scriptsDir) + '/' + name;
}

} // namespace

QStringList stagedPackageFolders(const QString& prefix)
{
    if (prefix.endsWith("/site-packages") || prefix.endsWith("/dist-packages"))
        return {prefix};
    QStringList folders;
    for (const QFileInfo& child :
         QDir(prefix).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        folders += stagedPackageFolders(child.filePath());
    return folders;
}

Swap planSwap(const Environment& environment, const QString& folder)
{
    Swap swap;
    Departures departures(environment);
    for (const QString& staged : stagedPackageFolders(folder + "/new")) {
        const QStringList names = distributionsIn(staged).uniqueKeys();
        swap.distributions += names;
        swap.knownRecords +=
            recordFingerprints(staged, names) + recordFingerprints(environment.sitePackages, names);
        for (const QString& packages : foldersToClear(environment)) {
            const QMultiMap<QString, QString> installed = distributionsIn(packages);
            for (const QString& name : names) {
                for (const QString& metadata : installed.values(name)) {
                    departures.addDistribution(name, metadata);
                    if (metadata.endsWith(".egg-link") && packages == environment.sitePackages)
                        stageWithoutLink(metadata, staged);
                }
            }
        }
    }
    // Also one that was copied in by hand, and has no metadata.
    if (swap.distributions.contains(environment.package))
        departures.addTree(environment.sitePackages + '/' + environment.package);

    const QDir root(environment.sitePackages);
    for (const QFileInfo& entry : treeOf(folder + "/new")) {
        const QString staged = entry.filePath().mid(folder.size() + 1);
        const QString destination = destinationOf(staged, environment);
        if (entry.isDir() || destination.isEmpty())
            continue;
        swap.incoming[root.relativeFilePath(destination)] = staged;
        departures.addFile(destination);
        const QString link = departures.linkAbove(root.relativeFilePath(destination));
        const auto isNew = [&](const QString& up) {
            return link.isEmpty() ? !QFileInfo(up).isDir() : up.startsWith(root.filePath(link));
        };
        for (QString up = parentOf(destination); isNew(up); up = parentOf(up))
            swap.addedFolders << root.relativeFilePath(up);
    }
    swap.addedFolders.removeDuplicates();
    departures.addTo(swap);
    swap.checksums = mapped(
        swap.outgoing, [&](const QString& path) { return checksumOfEntry(root.filePath(path)); });
    return swap;
}

} // namespace opwright
