#include "export_copy.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/document.h"
#include "core/projects/project_files.h"

#include <QDir>

namespace opwright {
namespace {

const QString standInHash(64, '0');

QString withHashes(const QString& lock)
{
    static const QRegularExpression unhashed(
        R"(^(?:sdist =|wheels = \[)?\h*+\{ url = "[^"\n]*+"\K(?![^}\n]*\bhash =))",
        QRegularExpression::MultilineOption);
    return replaced(lock, unhashed, [](const QRegularExpressionMatch&) -> QString {
        return ", hash = \"sha256:" + standInHash + '"';
    });
}

/// uv reads the files in a folder that serves as an index, so it must find the real one.
QString withIndexesIn(const QString& root, const QString& lock)
{
    static const QRegularExpression relative(R"(\{ registry = \K"(?!/|[\w+]+:))");
    return replaced(lock, relative, [&](const QRegularExpressionMatch&) {
        return quotedForToml(root + '/').chopped(1);
    });
}

} // namespace

ExportCopy::ExportCopy(const Declaration& declaration, QString folder)
    : m_root(parentOf(declaration.lockFile)), m_folder(std::move(folder)),
      m_project(m_folder + '/' + QDir(m_root).relativeFilePath(declaration.folder))
{
    writeScratchFile(m_folder + "/pyproject.toml", readFile(m_root + "/pyproject.toml"));
    writeScratchFile(m_project + "/pyproject.toml",
                     readFile(declaration.folder + "/pyproject.toml"));
    const QString lock = contentOfProjectFile(declaration.lockFile, largestRecord);
    writeScratchFile(m_folder + "/uv.lock", withIndexesIn(m_root, withHashes(lock)).toUtf8());
}

QList<Offered> ExportCopy::entries() const
{
    QList<Offered> found = entriesOfPylock(outputFile(), {}, m_root);
    for (Offered& entry : found) {
        entry.dependency.file.hashes.removeAll(standInHash);
        for (Offered::File& file : entry.files)
            file.hash.remove(standInHash);
    }
    return found;
}

} // namespace opwright
