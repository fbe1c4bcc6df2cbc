#include "core/base/text.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "environment_file.h"
#include "project_files.h"
#include "pyproject_lists.h"

#include <QDir>
#include <QVariantMap>

namespace opwright {
namespace {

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

void addLines(const QList<PlacedLine>& lines, const ProjectReader& reader)
{
    for (const auto& [line, place, isConstraint] : lines) {
        reader.project.usesHashes |=
            !line.hashes.isEmpty() || line.text.contains("--require-hashes");
        reader.readIndexOption(line.text, place.file);
        const Requirement dependency = dependencyOn(line);
        reader.add(dependency, place.file);
        if (dependency.name == reader.package && dependency.specifier.startsWith("==") &&
            !line.hashes.isEmpty())
            reader.project.hashes[dependency.specifier.mid(2)] += line.hashes;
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
    if (const Version minor = pythonWishedIn(chosen); !minor.isNull())
        add({"python==" + minor.toString() + ".*"}, chosen);
}

Version pythonWishedIn(const QString& file)
{
    return versionOf(captured(readText(file), R"(^\s*(?:cpython[-@]?)?(\d+\.\d+))"));
}

void ProjectReader::readRequirementsFiles() const
{
    RequirementsReader files(false);
    QStringList naming;
    const auto read = [&](const QString& file, bool isConstraints) {
        const QList<PlacedLine> lines = files.linesOf(file, isConstraints);
        addLines(lines, *this);
        for (const PlacedLine& each : lines) {
            if (dependencyOn(each.line).name == package && !each.isConstraint &&
                each.place.file.startsWith(project.path({})))
                naming << each.place.file;
        }
    };
    for (const QString& file : project.chosenFiles.isEmpty()
                                   ? QStringList{project.path("requirements.txt")}
                                   : project.chosenFiles)
        read(file, false);
    read(project.path("constraints.txt"), true);
    if (naming.isEmpty() && project.chosenFiles.isEmpty()) {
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
            read(others.first(), false);
    }
    project.manifest = naming.value(0, project.manifest);
}

void ProjectReader::readOtherFiles() const
{
    const QVariant pylock = treeOfProjectFile(project.path("pylock.toml"), largestRecord);
    for (const QVariant& entry : itemsOf(valueAt(pylock, {"packages"}))) {
        const QVariantMap fields = entry.toMap();
        if (fields.contains("version"))
            add({fields["name"].toString() + "==" + fields["version"].toString() + ';' +
                 fields["marker"].toString()},
                project.path("pylock.toml"));
    }
    // These are older or looser than a requirements file, where a project has both.
    if (project.required.contains(package))
        return;
    if (const QString file = environmentFileIn(project.folder);
        !file.isEmpty() && (project.chosenFiles.isEmpty() || project.required.isEmpty())) {
        RequirementsReader files(false);
        for (const PlacedLine& line : readEnvironmentFile(file).pipLines)
            addLines(files.expanded(line), *this);
    }
    for (const char* name : {"setup.py", "setup.cfg"}) {
        const QString pattern =
            R"(^(?:[^#\n]*["']|\s*)([\w.-]+(?:\[[\w,-]+\])? *[<>=~!]=? *\d[\w.*,<>=! ]*)(?:["']|$))";
        for (const Requirement each : allCaptured(readText(project.path(name)), pattern)) {
            if (each.name == package)
                add(each, project.path(name), name);
        }
    }
}

} // namespace opwright
