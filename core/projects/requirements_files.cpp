#include "requirements_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "project_files.h"

#include <QDir>
#include <QUrl>

namespace opwright {

QList<PlacedLine> RequirementsReader::linesOf(const QString& file, bool isConstraints)
{
    constexpr int mostFiles = 100;
    const QString real = QFileInfo(file).canonicalFilePath();
    if (real.isEmpty() || m_files.contains(real))
        return {};
    if (m_files.size() == mostFiles)
        throw unreadableProjectFile(file, say(Say::TooManyIncludes, mostFiles));
    m_files << real;
    contentOfProjectFile(file);
    const QString text = readText(file);
    QList<PlacedLine> lines;
    Place place{file, 1};
    qsizetype counted = 0;
    for (const RequirementLine& line : requirementLinesOf(text)) {
        place.line +=
            static_cast<int>(QStringView(text).sliced(counted, line.start - counted).count(u'\n'));
        counted = line.start;
        lines += expanded({line, place, isConstraints});
    }
    return lines;
}

QList<PlacedLine> RequirementsReader::expanded(const PlacedLine& placed)
{
    static const QRegularExpression include(
        R"(^\s*(?|-([rc])|--(r)equirement|--(c)onstraint)[\s=]*["']?([^"']*[^\s"']))");
    const auto match = include.match(placed.line.text);
    if (!match.hasMatch())
        return {placed};
    const QString file =
        QDir::cleanPath(QDir(parentOf(placed.place.file)).filePath(match.captured(2)));
    if (m_isStrict && !pathExists(file))
        throw unreadableProjectFile(placed.place.file,
                                    say(Say::NamesNoFile, withoutCredentials(match.captured(2))),
                                    placed.place.line);
    return linesOf(file, placed.isConstraint || match.captured(1) == "c");
}

bool isOptionLine(const QString& text)
{
    static const QRegularExpression option(R"(\A\s*-(?!e|-editable))");
    return text.contains(option);
}

Declared declaredBy(const PlacedLine& placed, const QString& folder)
{
    static const QRegularExpression editable(R"(\A(?:-e|--editable)[\s=]*)");
    static const QRegularExpression continued(R"(\s*\\\n\s*)");
    static const QRegularExpression unnamed(
        R"(\A["']?(?<where>[^\[;"']*[^\s\[;"'])["']?\s*(?<extras>\[[^\]]*\])?["']?\s*(?:;(?<marker>.*))?\z)");
    static const QRegularExpression located(R"(\A[.~]|[/\\]|\.(whl|zip|tar\.gz)\z)");
    QString text = placed.line.text.trimmed().replace(continued, " ");
    Declared declared{.place = placed.place,
                      .hashes = placed.line.hashes,
                      .isEditable = text.contains(editable),
                      .isConstraint = placed.isConstraint};
    text.remove(editable);
    Requirement& requirement = declared.requirement = Requirement(text);
    declared.source = requirement.address;
    const auto match = unnamed.match(text);
    const QString where = match.captured("where");
    const bool isUnnamed =
        requirement.address.isEmpty() && (declared.isEditable || where.contains(located));
    if (isUnnamed) {
        declared.source = where;
        requirement = Requirement();
        requirement.name =
            normalisedName(captured(where, R"((?|[#&]egg=([\w.-]+)|([\w.]+)-\d[^/]*\.whl$))"));
        requirement.extras = match.captured("extras");
        requirement.marker = match.captured("marker").trimmed();
    }
    const auto refuse = [&](const Phrase& detail) {
        throw unreadableProjectFile(placed.place.file, detail, placed.place.line);
    };
    if (declared.source.isEmpty() && requirement.name.isEmpty())
        refuse(say(Say::NoRequirement, withoutCredentials(text).left(100)));
    if (declared.source.startsWith("file:"))
        declared.source = QUrl(declared.source).toLocalFile();
    if (!declared.source.isEmpty() && !declared.source.contains("://"))
        declared.source = declared.source.startsWith('~')
                              ? absolutePath(declared.source)
                              : QDir::cleanPath(QDir(folder).filePath(declared.source));
    return declared;
}

} // namespace opwright
