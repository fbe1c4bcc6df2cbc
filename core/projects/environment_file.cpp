#include "environment_file.h"

#include "core/base/files.h"
#include "core/formats/document.h"
#include "project_files.h"

namespace opwright {

QString environmentFileIn(const QString& folder)
{
    return filtered(QStringList{folder + "/environment.yml", folder + "/environment.yaml"},
                    pathExists)
        .value(0);
}

EnvironmentFile readEnvironmentFile(const QString& path)
{
    contentOfProjectFile(path);
    // PowerShell saves what "conda env export" prints as UTF-16, and conda reads that.
    const QString text = readText(path);
    const Document document = parseYaml(text);
    if (!document.problem.isEmpty())
        throw unreadableProjectFile(path, document.problem, document.line);
    const QVariantList entries = itemsOf(valueAt(document.root, {"dependencies"}));
    if (entries.isEmpty())
        throw unreadableProjectFile(path, say(Say::NoDependencies));

    EnvironmentFile file;
    file.conda.channels =
        mapped(itemsOf(valueAt(document.root, {"channels"})), &QVariant::toString);
    const QStringList lines = text.split('\n');
    int number = 0;
    for (const QVariant& entry : entries) {
        if (entry.typeId() != QMetaType::QVariantMap)
            file.conda.specs << entry.toString().trimmed();
        for (const QString& wanted :
             mapped(itemsOf(valueAt(entry, {"pip"})), &QVariant::toString)) {
            const auto found =
                std::find_if(lines.begin() + number, lines.end(), [&](const QString& line) {
                    return line.contains(wanted) && !line.trimmed().startsWith('#');
                });
            number = found == lines.end() ? number : static_cast<int>(found - lines.begin()) + 1;
            for (const RequirementLine& line : requirementLinesOf(wanted))
                file.pipLines.append({line, {path, number}});
        }
    }
    file.conda.specs.removeAll(QString());
    for (const QString& word : file.conda.specs + file.conda.channels) {
        // These become the words of a command.
        if (word.startsWith('-'))
            throw unreadableProjectFile(path, say(Say::NoRequirement, word));
    }
    return file;
}

Requirement requirementOfSpec(const QString& spec)
{
    static const QRegularExpression pattern(
        R"(\A(?:\S+::)?([\w.-]+?)(?:(?:\s*([<>=!~]+)\s*|\s+)([\d*][^\s=|\[]*(?:=\d[^\s=|\[]*)?)(\|)?.*|[\s\[].*)?\z)");
    const auto match = pattern.match(spec);
    const QString name = match.captured(1).contains(QRegularExpression(R"(\Apytorch(-[cg]pu)?\z)"))
                             ? "torch"
                             : match.captured(1);
    const QString comparison = match.captured(2);
    QString version = match.captured(3);
    if (version.isEmpty() || version == "*" || match.capturedLength(4) > 0)
        return name;
    if (comparison.size() > 1 || comparison == "<" || comparison == ">")
        return QString(name + comparison +
                       (comparison == "==" ? version.section('=', 0, 0) : version));
    // conda's single sign means every release that begins so.
    version = version.section('=', 0, 0).remove(QRegularExpression(R"(\.?\*$)"));
    return QString(name + "==" + version + (version.count('.') < 2 ? ".*" : ""));
}

} // namespace opwright
