#include "declarations.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/python/python_task.h"
#include "core/store/scratch.h"
#include "environment_file.h"
#include "pin.h"
#include "pin_removal.h"
#include "project_files.h"
#include "pyproject_lists.h"

namespace opwright {
namespace {

/// Fills a declaration from one file after another.
class DeclarationReader {
public:
    DeclarationReader(Declaration& declaration, const SetupChoices& choices, QJsonValue setup)
        : m_declaration(declaration), m_choices(choices), m_setup(std::move(setup))
    {
    }

    void read(const QString& file)
    {
        const QString name = fileNameOf(file);
        if (file == m_declaration.lockFile || name == "pixi.toml")
            return;
        if (name == "pyproject.toml")
            readPyproject(file);
        else if (name == "setup.py" || name == "setup.cfg")
            readSetup(file);
        else if (name.endsWith(".yml") || name.endsWith(".yaml"))
            readForConda(file);
        else if (name.endsWith(".toml") || name.endsWith(".lock") || name.startsWith("Pipfile"))
            throw unreadableProjectFile(file, say(Say::UnknownKindOfFile));
        else
            addLines(m_requirements.linesOf(file), m_declaration.folder);
    }

    /// Returns the further files that have been read.
    QStringList finish()
    {
        m_declaration.indexes = m_project.indexes;
        // The lock file's own reader knows the names that it has.
        if (m_declaration.kind == ProjectKind::Pixi || m_declaration.kind == ProjectKind::Pylock)
            return m_requirements.files();
        requireKnown("--extra", m_choices.extras, m_extras);
        requireKnown("--group", m_choices.groups, m_groups);
        return m_requirements.files();
    }

private:
    static void requireKnown(const char* option, const QStringList& chosen,
                             const std::optional<QStringList>& known)
    {
        for (const QString& name : chosen) {
            if (known && !mapped(*known, normalisedName).contains(normalisedName(name)))
                throw badInput(Cause::BadOptionPart,
                               fact::option(option) + fact::value(name) + fact::found(*known));
        }
    }

    void addLines(const QList<PlacedLine>& lines, const QString& folder)
    {
        for (const PlacedLine& each : lines) {
            if (!isOptionLine(each.line.text))
                m_declaration.lines << declaredBy(each, folder);
            else if (!ProjectReader{m_project}.readIndexOption(each.line.text, each.place.file))
                m_declaration.options << each.line.text.trimmed();
        }
    }

    void addTexts(const QStringList& texts, const QString& file)
    {
        for (const QString& text : texts)
            m_declaration.lines << declaredBy({{0, text}, {file}}, parentOf(file));
    }

    /// The project itself is installed so that its code stays where the user edits it.
    void addItself(const QString& file, const QString& name)
    {
        Declared itself{.source = parentOf(file), .place = {file}, .isEditable = true};
        itself.requirement.name = normalisedName(name);
        if (!m_choices.extras.isEmpty())
            itself.requirement.extras = '[' + m_choices.extras.join(',') + ']';
        m_declaration.lines << itself;
    }

    void limitPython(const QString& specifier)
    {
        m_declaration.python =
            nonEmpty({m_declaration.python, QString(specifier).remove(' ')}).join(',');
    }

    void readSetup(const QString& file)
    {
        addTexts(stringsOf(m_setup["requirements"]), file);
        // The torch that setup.py seems to name saves the download of another.
        if (!m_setup["requirements"].isArray())
            addTexts(stringsOf(m_setup["likely_torch"]), file);
        const QJsonObject extras = m_setup["extras"].toObject();
        for (const QString& name : extras.keys()) {
            if (mapped(m_choices.extras, normalisedName).contains(normalisedName(name)))
                addTexts(stringsOf(extras[name]), file);
        }
        if (!m_setup["extras"].isObject())
            m_extras.reset();
        else if (m_extras)
            *m_extras += extras.keys();
        limitPython(m_setup["python"].toString());
        // No installer takes a folder that has only a setup.cfg.
        if (pathExists(parentOf(file) + "/setup.py") ||
            pathExists(parentOf(file) + "/pyproject.toml"))
            addItself(file, m_setup["name"].toString());
    }

    void readPyproject(const QString& file)
    {
        const PyprojectLists lists(file, m_declaration.kind);
        m_extras = m_extras.value_or(QStringList()) + lists.extras();
        m_groups += lists.groups();
        limitPython(lists.python());
        if (m_declaration.kind == ProjectKind::Pixi)
            return;
        addTexts(lists.requirements(m_choices), file);
        if (lists.isStatic())
            m_declaration.pyproject = file;
        for (const QString& list : lists.requirementsFiles(m_choices))
            addLines(m_requirements.expanded({{0, "-r " + list}, {file}}), parentOf(file));
        const QStringList setups = filtered(
            QStringList{parentOf(file) + "/setup.py", parentOf(file) + "/setup.cfg"}, pathExists);
        if (!lists.isStatic() && !setups.isEmpty() &&
            (setups.first().endsWith(".py") ||
             readText(setups.first()).contains("install_requires")))
            readSetup(setups.first());
        else if (lists.isPackage())
            addItself(file, lists.name());
    }

    void readForConda(const QString& file)
    {
        const EnvironmentFile found = readEnvironmentFile(file);
        m_declaration.conda.channels += found.conda.channels;
        m_declaration.conda.specs += found.conda.specs;
        for (const Requirement& each : mapped(found.conda.specs, requirementOfSpec)) {
            if (each.name == "python")
                limitPython(each.specifier);
        }
        for (const PlacedLine& line : found.pipLines)
            addLines(m_requirements.expanded(line), parentOf(file));
    }

    Declaration& m_declaration;
    const SetupChoices& m_choices;
    QJsonValue m_setup;
    Project m_project; ///< Gathers the indexes.
    RequirementsReader m_requirements{true};
    std::optional<QStringList> m_extras = QStringList(); ///< Nothing if only setup.py knows them.
    QStringList m_groups;
};

QJsonObject lookThrough(const QString& folder, bool readsSetup, const QString& python,
                        const Context& context)
{
    const TaskResult result = runTask(context.commandFor(python), "declared",
                                      {{"root", folder}, {"reads_setup", readsSetup}}, context);
    if (!result.succeeded())
        throw unreadableProjectFile(folder, result.detail());
    return result.answer;
}

/// A path must be there, unless it lies in a submodule that is yet to be fetched.
void requirePaths(const Declaration& declaration)
{
    for (const Declared& each : declaration.lines) {
        const auto holdsIt = [&](const QString& submodule) {
            return (each.source + '/').startsWith(submodule + '/');
        };
        if (QDir::isAbsolutePath(each.source) && !pathExists(each.source) &&
            std::ranges::none_of(declaration.tree.emptySubmodules, holdsIt))
            throw unreadableProjectFile(each.place.file, say(Say::NamesNoFile, each.source),
                                        each.place.line);
    }
}

} // namespace

Declaration readDeclaration(const QString& folder, const DeclaringFiles& files,
                            const SetupChoices& choices, const QString& python,
                            const Context& context)
{
    Declaration declaration{files.kind, folder, files.chosen, files.unused, files.lockFile};
    const bool readsSetup =
        !files.chosen.filter(QRegularExpression(R"(/(setup\.\w+|pyproject\.toml)$)")).isEmpty();
    const QJsonObject seen = lookThrough(folder, readsSetup, python, context);
    const auto paths = [&](const char* key) {
        return mapped(stringsOf(seen[key]),
                      [&](const QString& name) { return QDir::cleanPath(folder + '/' + name); });
    };
    declaration.tree.emptySubmodules =
        filtered(paths("empty_submodules"), [&](const QString& path) {
            // git leaves a folder for each. An entry without one has been removed from the
            // repository.
            return path.startsWith(folder + '/') && pathExists(path);
        });
    declaration.tree.extensions = paths("extensions");
    declaration.tree.torchImports = stringsOf(seen["torch_imports"]);

    DeclarationReader reader(declaration, choices, seen["setup"]);
    for (const QString& file : files.chosen)
        reader.read(file);
    declaration.included = reader.finish();
    declaration.parts = choices.extras + QStringList{QString()} + choices.groups;
    // A pin says what was built. What the project asks for holds as it did before the pin.
    declaration.lines.removeIf([](const Declared& each) {
        return isMarkerOfPin(each.requirement.marker) &&
               (isOwnVersion(each.requirement.specifier) ||
                each.requirement.address.contains(".whl#sha256="));
    });
    for (Declared& each : declaration.lines)
        each.requirement.marker = markerWithoutPins(each.requirement.marker);
    declaration.unused = without(declaration.unused, declaration.included);
    requirePaths(declaration);
    return declaration;
}

Indexes indexesOf(const Dependency& dependency, const Project& project)
{
    Project tied{.folder = project.folder,
                 .namedIndexes = project.namedIndexes,
                 .flatIndexes = project.flatIndexes + project.indexes.links};
    ProjectReader{tied}.tieToIndex(dependency.name, dependency.file.index);
    return tied.tiedIndexes.value(dependency.name, project.indexesFor(dependency.name));
}

QString stampOfDeclaration(const Declaration& declaration)
{
    QStringList files = declaration.files + declaration.included << declaration.lockFile;
    // A workspace's members and other folders have lists of their own.
    for (const QString& folder :
         allCaptured(readFileUpTo(declaration.lockFile, largestRecord),
                     R"re(^source = \{ (?:editable|virtual|directory) = "([^"]+)")re"))
        files << QDir::cleanPath(
            QDir(parentOf(declaration.lockFile)).filePath(folder + "/pyproject.toml"));
    files.sort();
    return hashOf(mapped(nonEmpty(distinct(files)), sha256OfFile) + declaration.parts);
}

int lineNaming(const QString& name, const QString& file)
{
    const QString text = QString::fromUtf8(readFileUpTo(file, largestRecord));
    const QString word = QRegularExpression::escape(name).replace("\\-", "[-_.]");
    for (const QString start : {R"(^name = ")", R"(^[^#\n]*?(?<![\w.-]))"}) {
        const QRegularExpression pattern("(?mi)" + start + word + R"((?![\w.-]))");
        if (const auto match = pattern.match(text); match.hasMatch())
            return static_cast<int>(QStringView(text).first(match.capturedStart()).count(u'\n')) +
                   1;
    }
    return 0;
}

Place placeOf(const QString& name, const QString& source, const Declaration& declaration)
{
    const Declared* own = firstWhere(declaration.lines, [&](const Declared& each) {
        return !each.isConstraint && ((!name.isEmpty() && each.requirement.name == name) ||
                                      (!source.isEmpty() && each.source == source));
    });
    if (own && own->place.line > 0)
        return own->place;
    for (const QString& file : own ? QStringList{own->place.file} : declaration.files) {
        if (const int line = lineNaming(name, file); own || line > 0)
            return {file, line};
    }
    return {};
}

} // namespace opwright
