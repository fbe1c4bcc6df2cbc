#include "tests/support/small_wheels.h"

#include "core/base/files.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>

#include <kzip.h>

namespace opwright::test {

QString smallWheel(const Sandbox& box, const QString& name, const QString& version,
                   const QMap<QString, QByteArray>& files, const QString& tag)
{
    const QString info = name + '-' + version + ".dist-info/";
    QMap<QString, QByteArray> all{
        {info + "WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: " + tag.toUtf8() + '\n'},
        {info + "METADATA",
         QString("Metadata-Version: 2.1\nName: %1\nVersion: %2\n").arg(name, version).toUtf8() +
             files.value("requires")},
        {info + "entry_points.txt",
         QString("[console_scripts]\n%1 = %1:main\n").arg(name).toUtf8()},
        {info + "RECORD", {}}};
    all.insert(files);
    all.remove("requires");
    QByteArray record;
    for (const auto& [entry, content] : all.asKeyValueRange()) {
        const QByteArray digest =
            QCryptographicHash::hash(content, QCryptographicHash::Sha256)
                .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
        record += '"' + entry.toUtf8() +
                  (entry.endsWith("/RECORD")
                       ? "\",,\n"
                       : "\",sha256=" + digest + ',' + QByteArray::number(content.size()) + '\n');
    }
    all[info + "RECORD"] = record;
    QString path = box.path("wheels/" + name + '-' + version + '-' + tag + ".whl");
    makeFolder(parentOf(path));
    KZip zip(path);
    zip.open(QIODevice::WriteOnly);
    for (const auto& [entry, content] : all.asKeyValueRange())
        zip.writeFile(entry, content);
    return path;
}

QStringList treeListing(const QString& folder)
{
    QStringList entries;
    QDirIterator it(folder, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot,
                    QDirIterator::Subdirectories);
    while (it.hasNext()) {
        const QFileInfo entry = it.nextFileInfo();
        QString line = entry.filePath() + ' ' + QString::number(entry.permissions().toInt(), 16);
        if (entry.isSymLink())
            line += entry.symLinkTarget();
        else if (entry.isFile())
            line += entry.lastModified().toString(Qt::ISODateWithMs) +
                    sha256(readFile(entry.filePath()));
        if (!line.contains("/.opwright"))
            entries << line;
    }
    entries.sort();
    return entries;
}

} // namespace opwright::test
