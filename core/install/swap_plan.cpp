#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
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
        const QString ownFolder = packages + '/' + QString(name).replace('-', '_');
        const QStringList listed = mapped(filesListedBy(metadata), [&](const QString& path) {
            return QDir::cleanPath(QDir(packages).filePath(path));
        });
        addTree(metadata);
        // Not every installer lists files. An egg and a checkout have theirs elsewhere.
        const bool liesElsewhere = metadata.endsWith(".egg") || metadata.endsWith(".egg-link");
        if ((listed.isEmpty() && !liesElsewhere) || QFileInfo(ownFolder).isSymbolicLink())
            addTree(ownFolder);
        const QString prefix =
            QDir::cleanPath(packages + (platform::isWindows() ? "/../.." : "/../../.."));
        for (const QString& path : listed) {
            if (!path.startsWith(prefix))
                continue;
            for (const QString& file : bytecodeOf(path) + QStringList{path}) {
                addFile(file);
                for (QString up = parentOf(file); up.startsWith(packages + '/'); up = parentOf(up))
                    addFolder(up);
            }
        }
    }

    /// Takes back those that other distributions list too.
    void spareOthers(const QStringList& names)
    {
        for (const QString& path : othersListing(m_files.values(), m_root.path(), names).keys())
            m_files.remove(path);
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

/// An egg, or an old-style editable install, is also a line in a file that others share.
void stageWithoutLine(const QString& metadata, const QString& stagedPackages)
{
    const QString staged = stagedPackages + "/easy-install.pth";
    const QDir packages(parentOf(metadata));
    const auto folderOn = [&](const QByteArray& line) {
        return QDir::cleanPath(packages.filePath(line.trimmed()));
    };
    const QString folder =
        metadata.endsWith(".egg") ? metadata : folderOn(readFile(metadata).split('\n').first());
    QByteArrayList lines =
        readFile(pathExists(staged) ? staged : packages.filePath("easy-install.pth")).split('\n');
    if (lines.removeIf([&](const QByteArray& line) { return folderOn(line) == folder; }) > 0)
        writeFile(staged, lines.join('\n'));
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
                    if ((metadata.endsWith(".egg-link") || metadata.endsWith(".egg")) &&
                        packages == environment.sitePackages)
                        stageWithoutLine(metadata, staged);
                }
            }
        }
    }
    departures.spareOthers(swap.distributions);

    const QDir root(environment.sitePackages);
    for (const QFileInfo& entry : treeOf(folder + "/new")) {
        const QString staged = entry.filePath().mid(folder.size() + 1);
        const QString destination = destinationOf(staged, environment);
        if (entry.isDir() || destination.isEmpty())
            continue;
        swap.incoming[root.relativeFilePath(destination)] = staged;
        departures.addFile(destination);
        // A link in the place of a package's folder leaves, whoever has made it.
        if (const QString top =
                root.filePath(root.relativeFilePath(destination).section('/', 0, 0));
            swap.distributions.contains(normalisedName(fileNameOf(top))))
            departures.addFile(top);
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

Owners overwrittenBy(const Swap& swap, const SwapPlace& place)
{
    const QStringList replaced = filtered(swap.outgoing, [&](const QString& path) {
        return swap.incoming.contains(path) && !isBytecode(path);
    });
    Owners owners = othersListing(replaced, place.sitePackages, swap.distributions);
    owners.removeIf([&](const auto& each) {
        return checksumOfEntry(place.sitePackages + '/' + each.key()) ==
               checksumOfEntry(place.folder + '/' + swap.incoming[each.key()]);
    });
    return owners;
}

} // namespace opwright
