#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "project_files.h"

#include <QDir>
#include <QVariantMap>

namespace opwright {
namespace {

/// Poetry's "^1.2" and "~1.2", and the bare versions of Poetry and pixi, as pip would write them.
QString specifierOfPoetry(const QString& text)
{
    static const QRegularExpression clause(R"((?:^|(?<=,))\s*([\^~]|=?)\s*(\d[^\s,]*))");
    if (text.contains('|') || text.trimmed() == "*")
        return {};
    return replaced(text, clause, [](const QRegularExpressionMatch& match) -> QString {
        const QString written = match.captured(2);
        const Version version = versionOf(written);
        if (match.captured(1) != "^" && match.captured(1) != "~")
            return "==" + written +
                   (version.segmentCount() < 3 && !written.endsWith('*') ? ".*" : "");
        const bool keepsMinor =
            version.segmentCount() > 1 && (match.captured(1) == "~" || version.majorVersion() == 0);
        return ">=" + written +
               ",==" + Version(version.segments().mid(0, keepsMinor ? 2 : 1)).toString() + ".*";
    });
}

void addTable(const QVariant& table, const QString& file, const ProjectReader& reader)
{
    const QVariantMap entries = table.toMap();
    for (const auto& [name, value] : entries.asKeyValueRange()) {
        for (const QVariant& each : itemsOf(value) + QVariantList{value}) {
            const QVariantMap fields = each.toMap();
            const QString python = specifierOfPoetry(fields["python"].toString());
            const QString here = reader.markerValues["python_full_version"];
            if (!here.isEmpty() && !satisfies(here, python))
                continue;
            Requirement requirement(name +
                                    specifierOfPoetry(fields.value("version", each).toString()));
            requirement.name = normalisedName(name);
            requirement.address =
                fields["git"].toString() + fields["url"].toString() + fields["path"].toString();
            requirement.marker = fields["markers"].toString();
            reader.add(requirement, file);
        }
    }
}

/// `naming` gains the files that require the package.
void readRequirements(const QString& file, bool isConstraints, QStringList& seen,
                      QStringList& naming, const ProjectReader& reader)
{
    constexpr int mostFiles = 100;
    const QString real = QFileInfo(file).canonicalFilePath();
    if (real.isEmpty() || seen.contains(real))
        return;
    if (seen.size() == mostFiles)
        throw unreadableProjectFile(file, say(Say::TooManyIncludes, mostFiles));
    seen << real;
    contentOfProjectFile(file);
    const QString text = readText(file);
    static const QRegularExpression hashing(R"((?m)^[^#\n]*--(hash|require-hashes)\b)");
    reader.project.usesHashes |= text.contains(hashing);
    static const QRegularExpression include(
        R"(^\s*(?:-|--)(r|c)(?:equirement|onstraint)?[\s=]*["']?([^"']*[^\s"']))");
    for (const RequirementLine& line : requirementLinesOf(text)) {
        if (const auto match = include.match(line.text); match.hasMatch()) {
            readRequirements(QDir::cleanPath(QDir(parentOf(file)).filePath(match.captured(2))),
                             isConstraints || match.captured(1) == "c", seen, naming, reader);
            continue;
        }
        reader.readIndexOption(line.text, file);
        const Requirement dependency = dependencyOn(line);
        reader.add(dependency, file);
        if (dependency.name == reader.package && dependency.specifier.startsWith("==") &&
            !line.hashes.isEmpty())
            reader.project.hashes[dependency.specifier.mid(2)] += line.hashes;
        if (dependency.name == reader.package && !isConstraints &&
            file.startsWith(reader.project.path({})))
            naming << file;
    }
}

} // namespace

void ProjectReader::readManifests() const
{
    const QString file = project.path("pyproject.toml");
    const QVariant pyproject = treeOfProjectFile(file);
    const QList<QStringList> lists = dependencyListsOf(pyproject)
                                     << QStringList{"tool", "uv", "constraint-dependencies"};
    for (const QStringList& path : lists) {
        const bool isPart =
            path.contains("optional-dependencies") || path.first() == "dependency-groups";
        for (const QVariant& item : itemsOf(valueAt(pyproject, path)))
            add(Requirement(item.toString()), file, isPart ? path.join('.') : QString());
    }
    project.name = normalisedName(valueAt(pyproject, {"project", "name"}).toString() +
                                  valueAt(pyproject, {"tool", "poetry", "name"}).toString());
    readIndexes(pyproject);
    for (const QStringList& path : poetryTablesOf(pyproject))
        addTable(valueAt(pyproject, path), file, *this);

    const QString pixi =
        project.tool == ProjectTool::Pixi ? project.manifest : project.path("pixi.toml");
    const QVariant ofPixi = pixi == file ? pyproject : treeOfProjectFile(pixi);
    for (const QStringList& feature :
         pixiFeaturesOf(ofPixi, {.manifest = pixi, .pixiEnvironment = project.pixiEnvironment})) {
        for (const char* kind : {"dependencies", "pypi-dependencies"})
            addTable(valueAt(ofPixi, feature + QStringList{kind}), pixi, *this);
    }

    add({"python" + valueAt(pyproject, {"project", "requires-python"}).toString()}, file);
    const QString chosen = project.path(".python-version");
    if (const QString minor = captured(readText(chosen), R"(^\s*(?:cpython[-@]?)?(\d+\.\d+))");
        !minor.isEmpty())
        add({"python==" + minor + ".*"}, chosen);
}

void ProjectReader::readRequirementsFiles() const
{
    QStringList seen;
    QStringList naming;
    for (const char* name : {"requirements.txt", "constraints.txt"})
        readRequirements(project.path(name), name[0] == 'c', seen, naming, *this);
    if (naming.isEmpty()) {
        // The other requirements files are for parts of the project, and can differ. So only one of
        // them may speak.
        const QStringList others =
            filtered(entriesOf(project.folder, "requirements*.txt") +
                         entriesOf(project.path("requirements"), "*.txt"),
                     [&](const QString& file) {
                         return std::ranges::any_of(requirementLinesOf(readText(file)),
                                                    [&](const RequirementLine& line) {
                                                        return dependencyOn(line).name == package;
                                                    });
                     });
        if (others.size() == 1)
            readRequirements(others.first(), false, seen, naming, *this);
    }
    project.manifest = naming.value(0, project.manifest);
}

} // namespace opwright
