#include "source_edits.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <QDir>

namespace opwright {
namespace {

/// Latin-1 maps bytes to characters one to one.
QString asBytes(const QString& text)
{
    return QString::fromLatin1(text.toUtf8());
}

/// Puts a real folder in the link's place, with a link to each of its entries.
void openUp(const QString& link)
{
    const QStringList entries = entriesOf(QFileInfo(link).canonicalFilePath());
    QFile::remove(link);
    makeFolder(link);
    for (const QString& entry : entries) {
        if (!QFile::link(entry, link + '/' + fileNameOf(entry)))
            throw writeError(link);
    }
}

QList<int> linesNamed(const QString& name, const QString& errors)
{
    const QString place = QRegularExpression::escape(name) + R"([:(](\d+))";
    return mapped(allCaptured(QString(errors).replace('\\', '/'), R"((?<![\w.-]))" + place),
                  [](const QString& number) { return number.toInt(); });
}

} // namespace

void writeIntoCopy(const QString& folder, const QString& name, const QByteArray& content)
{
    const QString file = folder + '/' + name;
    const auto modes = QFile::permissions(file);
    for (int depth = 0; depth < name.count('/'); ++depth) {
        if (const QString parent = folder + '/' + name.section('/', 0, depth);
            QFileInfo(parent).isSymbolicLink())
            openUp(parent);
    }
    if (QFileInfo(file).isSymbolicLink() && !QFile::remove(file))
        throw writeError(file);
    writeScratchFile(file, content);
    if (modes)
        QFile::setPermissions(file, modes | QFile::WriteOwner);
}

bool editFile(const QString& folder, const QString& name, const QList<SourceEdit>& edits,
              const std::optional<QString>& errors)
{
    const QList<SourceEdit> own =
        filtered(edits, [&](const SourceEdit& edit) { return name.contains(edit.files); });
    const QList<int> lines = errors && !own.isEmpty() ? linesNamed(name, *errors) : QList<int>();
    if (own.isEmpty() ||
        (errors && lines.isEmpty() && std::ranges::none_of(own, &SourceEdit::isAnywhere)))
        return false;
    const QString before = QString::fromLatin1(readFile(folder + '/' + name));
    QString text = before;
    for (const SourceEdit& edit : own) {
        const QRegularExpression find(asBytes(edit.find.pattern()), edit.find.patternOptions());
        const QString old = text;
        int line = 1;
        qsizetype counted = 0;
        text = replaced(old, find, [&](const QRegularExpressionMatch& match) {
            line += static_cast<int>(old.mid(counted, match.capturedStart() - counted).count('\n'));
            counted = match.capturedStart();
            const qsizetype last = line + match.captured().count('\n');
            const auto isWithin = [&](int named) { return named >= line && named <= last; };
            if (errors && !edit.isAnywhere && std::ranges::none_of(lines, isWithin))
                return match.captured();
            static const QRegularExpression group(R"(\\(\d))");
            return replaced(asBytes(edit.replacement), group, [&](const auto& number) {
                return match.captured(number.captured(1).toInt());
            });
        });
    }
    if (text == before)
        return false;
    if (const QString kept = folderOfUnedited(folder) + '/' + name; !pathExists(kept))
        writeScratchFile(kept, before.toLatin1());
    writeIntoCopy(folder, name, text.toLatin1());
    return true;
}

QString folderOfUnedited(const QString& folder)
{
    return folder + "-unedited";
}

QStringList filesOfCopy(const QString& folder)
{
    return mapped(filtered(entriesBelow(folder), &QFileInfo::isFile),
                  [&](const QFileInfo& file) { return file.filePath().mid(folder.size() + 1); });
}

void editSource(const QString& folder, const QList<Correction>& corrections)
{
    QList<SourceEdit> edits;
    for (const Correction& correction : corrections) {
        edits += correction.edits;
        for (const auto& [name, text] : correction.addedFiles.asKeyValueRange()) {
            if (!pathExists(folder + '/' + name))
                writeIntoCopy(folder, name, text.toUtf8());
        }
    }
    if (edits.isEmpty())
        return;
    for (const QString& name : filesOfCopy(folder))
        editFile(folder, name, edits);
}

} // namespace opwright
