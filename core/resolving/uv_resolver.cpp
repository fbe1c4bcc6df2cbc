#include "uv_resolver.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/discovery/environment_probe.h"
#include "core/packages/recipes.h"
#include "core/projects/declarations.h"
#include "core/projects/environment_file.h"
#include "core/projects/pin_removal.h"
#include "core/projects/pyproject_lists.h"
#include "core/projects/saved_choices.h"
#include "core/python/installer_settings.h"
#include "core/python/package_tools.h"
#include "core/python/python_task.h"
#include "core/rules/new_environment.h"
#include "core/store/own_tools.h"
#include "core/store/probe_cache.h"
#include "export_copy.h"
#include "installed_closure.h"

#include <QUrl>

namespace opwright {
namespace {

/// The first that writes and installs pylock.toml well.
const char* const oldestUv = "0.8";

QString addressOfSource(const QString& source)
{
    return source.contains("://") ? source
                                  : QUrl::fromLocalFile(source).toString(QUrl::FullyEncoded);
}

QString inputLineOf(const Declared& declared)
{
    const Requirement& each = declared.requirement;
    const QString marker = each.marker.isEmpty() ? QString() : " ; " + each.marker;
    if (declared.source.isEmpty())
        return each.head + marker;
    const QString address = addressOfSource(declared.source);
    // uv takes no editable install from git. The commit is then installed as any other.
    if (declared.isEditable && !declared.source.contains("://"))
        return "-e " + address + each.extras + marker;
    return (each.name.isEmpty() ? address + each.extras
                                : each.name + each.extras + " @ " + address) +
           marker;
}

bool isAboutVersions(const ProcessResult& outcome)
{
    return outcome.output.contains("No solution found") || outcome.output.contains("conflicting");
}

/// torch's version, where the chosen torchaudio is a later one of the same series. Such a release
/// allows that torch, but can have been built with a newer one.
QString audioOfTorch(const QList<Offered>& entries)
{
    const auto versionIn = [&](const QString& name) {
        const Offered* entry =
            firstWhere(entries, [&](const Offered& each) { return each.dependency.name == name; });
        return entry ? entry->dependency.version : QString();
    };
    const Version torch = versionOf(versionIn("torch"));
    const Version audio = versionOf(versionIn("torchaudio"));
    return majorMinor(audio) == majorMinor(torch) && audio > torch ? versionIn("torch") : QString();
}

/// It is apart from the user's own cache, which must not get the stand-in's answers.
QString privateCacheOfUv(const Context& context)
{
    const QString folder = context.toolsFolder() + "/uv-cache";
    if (ownTools(context, "uv-cache").isEmpty())
        fillOwnTool(
            folder, context.cancel, [] {}, [] { return true; });
    return folder + '/' + pythonTasksFingerprint();
}

} // namespace

QString usersUv(const Situation& situation, const Context& context)
{
    const auto& project = situation.project;
    const bool isProjects =
        project && project->tool == ProjectTool::Uv && !project->program.isEmpty();
    const QString uv = isProjects ? project->program : situation.machine.programs.uv;
    const QString said = uv.isEmpty() ? uv : askProgram(uv, {"--version"}, context).output;
    return isOlder(versionOf(captured(said, R"(^uv (\S+))")), versionOf(oldestUv)) ? QString() : uv;
}

QString obtainUv(const Situation& situation, const Context& context)
{
    if (QString uv = usersUv(situation, context); !uv.isEmpty())
        return uv;
    const QString folder = context.toolsFolder() + "/uv";
    QString uv = platform::programFile(folder + "/bin/uv");
    const auto isThere = [&] { return isProgram(uv) && !ownTools(context, "uv").isEmpty(); };
    const auto fetch = [&] {
        const ScratchFolder scratch(context);
        const Environment helper =
            probeEnvironment(situation.helperPython(), context, ProbeDepth::Files);
        const QStringList words{"--target",  folder, "--only-binary",           ":all:",
                                "--retries", "1",    QString("uv>=") + oldestUv};
        const ProcessResult outcome =
            runProgram(pipCommand({}, helper, words, scratch, context), context.cancel);
        if (!outcome.succeeded())
            throw Failure(Cause::ProjectToolMissingUv, fact::detail(endingOf(outcome)));
    };
    if (!isThere())
        fillOwnTool(folder, context.cancel, fetch, isThere);
    return uv;
}

UvResolver::UvResolver(const Declaration& declaration, const Situation& situation,
                       const Context& context)
    : m_declaration(declaration), m_situation(situation), m_context(context),
      m_uv(obtainUv(situation, context))
{
}

Command UvResolver::command(const QStringList& arguments, Variables variables) const
{
    for (const char* name :
         {"UV_FROZEN", "UV_LOCKED", "UV_PROJECT", "UV_PYTHON", "UV_NO_CACHE", "VIRTUAL_ENV"})
        variables.remove(name);
    const auto name = [](const Declared& each) { return each.requirement.name; };
    const auto isFromSource = [](const Declared& each) { return !each.source.isEmpty(); };
    variables.insert({{"PYTHONPATH", QDir::toNativeSeparators(pythonTasksFolder(m_context) +
                                                              "/opwright_metadata")},
                      {"OPWRIGHT_DECLARED_NAMES",
                       mapped(filtered(m_declaration.lines, isFromSource), name).join(' ')},
                      {"PYTHONDONTWRITEBYTECODE", "1"},
                      {"GIT_TERMINAL_PROMPT", "0"}});
    const QStringList always{"--quiet",     "--color",
                             "never",       "--no-build-isolation",
                             "--cache-dir", privateCacheOfUv(m_context),
                             "--python",    m_situation.helperPython()};
    return {m_uv, arguments + always, variables, m_declaration.folder};
}

QString UvResolver::written(const QString& name, const QStringList& lines) const
{
    writeScratchFile(m_scratch.path(name), (lines.join('\n') + '\n').toUtf8());
    // uv splits the value of some options at its spaces.
    return addressOfSource(m_scratch.path(name));
}

Failure UvResolver::failureFrom(const ProcessResult& outcome) const
{
    constexpr int mostShown = 700;
    const QString said = withoutControlCodes(outcome.output)
                             .remove(QRegularExpression("[×│├╰─▶]|^error:"))
                             .simplified();
    // The package that uv names first is the one in the way.
    const Declared* blamed = nullptr;
    qsizetype first = said.size();
    for (const Declared& each : m_declaration.lines) {
        const QString word = each.source.isEmpty() ? each.requirement.name
                                                   : fileNameOf(each.source.section('@', 0, 0));
        const qsizetype at =
            !said.contains(word)
                ? -1
                : said.indexOf(QRegularExpression(
                      R"((?<![\w.-]))" + QRegularExpression::escape(word) + R"((?![\w-]))"));
        if (at >= 0 && at < first && each.source != m_declaration.folder)
            std::tie(blamed, first) = std::pair(&each, at);
    }
    Place place = blamed ? placeOf(blamed->requirement.name, blamed->source, m_declaration)
                         : Place{m_declaration.files.value(0)};
    // No file names what the code only imports, or what the user has added.
    if (place.file.isEmpty())
        place.file = m_declaration.folder;
    const QString name = !blamed                    ? QString()
                         : blamed->source.isEmpty() ? blamed->requirement.head
                                                    : withoutCredentials(blamed->source);
    return Failure(Cause::ProjectUnresolvable,
                   fact::ofVersions(isAboutVersions(outcome)) + fact::path(place.file) +
                       fact::line(place.line > 0 ? place.line : Phrase()) + fact::needed(name) +
                       fact::name(blamed ? blamed->requirement.name : QString()) +
                       fact::detail(said.isEmpty() ? endingOf(outcome) : said.left(mostShown)));
}

bool UvResolver::isLockFresh() const
{
    return runProgram(command({"lock", "--check", "--offline"}, m_context.variables),
                      m_context.cancel)
        .succeeded();
}

QList<Offered> UvResolver::exported() const
{
    const SetupChoices& choices = m_situation.request.setup.value();
    const ExportCopy copy(m_declaration, m_scratch.path("project"));
    QStringList words{"export", "--frozen", "--format", "pylock.toml"};
    words << "--project" << copy.projectFolder() << "--output-file" << copy.outputFile();
    for (const QString& extra : choices.extras)
        words << "--extra=" + extra;
    for (const QString& group : choices.groups)
        words << "--group=" + group;
    if (const ProcessResult outcome =
            runProgram(command(words, m_context.variables), m_context.cancel);
        !outcome.succeeded())
        throw failureFrom(outcome);
    return copy.entries();
}

QStringList UvResolver::inputArguments() const
{
    const QString& pyproject = m_declaration.pyproject;
    const SetupChoices& choices = m_situation.request.setup.value();
    static const QRegularExpression ofResolver(R"(\A--(no|only)-binary\b)");
    QStringList lines = m_declaration.options.filter(ofResolver);
    QStringList constraints;
    for (const Declared& each : m_declaration.lines) {
        // The project itself is no package for the resolver to look for.
        const bool isItself = each.source == m_declaration.folder && each.place.line == 0;
        if (!isItself && (pyproject.isEmpty() || each.place.file != pyproject))
            (each.isConstraint ? constraints : lines) << inputLineOf(each);
    }
    written("input.txt", lines);
    QStringList words{m_scratch.path("input.txt"), "--constraint",
                      written("constraints.txt", constraints)};
    if (m_declaration.options.contains("--pre"))
        words << "--prerelease=allow";

    QStringList overrides;
    for (const Requirement& each : mapped(m_declaration.conda.specs, requirementOfSpec)) {
        if (each.name == "torch" && !m_situation.environment.packages.contains("torch"))
            overrides << each.name + " ; os_name == 'conda'";
    }
    if (!pyproject.isEmpty()) {
        words.prepend(pyproject);
        for (const QString& extra : choices.extras)
            words << "--extra=" + extra;
        for (const QString& group :
             PyprojectLists(pyproject, m_declaration.kind).groupsFor(choices))
            words << "--group=" + pyproject + ':' + group;
        // A pinned wheel would hold the package and torch at the versions that it was built for.
        Project project = m_situation.project.value_or(Project());
        for (const QString& name : pinnedPackagesOf(project)) {
            project.choices = choicesAmong(project.allChoices, name);
            const QString source = sharedSourceOf(project);
            overrides << name + (source.isEmpty() ? m_declaration.limitsOn(name)
                                                  : " @ " + addressOfSource(source));
        }
    }
    return words << "--override" << written("overrides.txt", overrides);
}

QList<QStringList> UvResolver::triesForTorch(const QString& standIns) const
{
    const Environment& environment = m_situation.environment;
    const QString limits = m_declaration.limitsOn("torch");
    const QString installed = entriesOf(standIns, "torch-*.whl").value(0);
    const bool isTied = m_situation.project && m_situation.project->tiedIndexes.contains("torch");
    if (isTied || pathExists(m_declaration.lockFile))
        return {{}};
    QList<QStringList> tries;
    if (!installed.isEmpty() && satisfies(environment.packages["torch"], limits)) {
        written("installed.txt", {"torch @ " + addressOfSource(installed)});
        tries << QStringList{m_scratch.path("installed.txt")};
    }
    if (const auto offer = chooseTorch(environment.version, m_situation.machine, limits)) {
        tries << QStringList{"--constraint", written("torch.txt", {"torch==" + offer->version})};
        if (!offer->index.isEmpty())
            tries.last() << "--index" << offer->index << "--index-strategy=unsafe-best-match";
    }
    return tries << QStringList();
}

QList<Offered> UvResolver::compiled(QMap<QString, QString> preferred) const
{
    const Environment& environment = m_situation.environment;
    const InstallerSettings settings(environment, m_context,
                                     m_situation.project.value_or(Project()).indexes);
    Variables variables = settings.variables();
    if (!settings.certificates().isEmpty() && !variables.contains("SSL_CERT_FILE"))
        variables.insert("SSL_CERT_FILE", settings.certificates());
    // pip and Poetry take the best release that any index has.
    if (m_declaration.kind != ProjectKind::Uv && !settings.firstIndexWins())
        variables.insert("UV_INDEX_STRATEGY", "unsafe-best-match");

    const QString standIns = m_scratch.path("installed");
    const QString output = m_scratch.path("pylock.toml");
    writeStandIns(standIns, m_situation, m_context);
    QStringList words = inputArguments() << "--format"
                                         << "pylock.toml"
                                         << "--output-file" << output << "--python-version"
                                         << environment.version.toString();
    for (const QString& links :
         variables.value("UV_FIND_LINKS").split(',', Qt::SkipEmptyParts) + QStringList{standIns})
        words << "--find-links=" + links;
    for (const QString& file : settings.constraintFiles())
        words << "--constraint" << addressOfSource(file);
    if (settings.usesNoIndex())
        words << "--no-index";

    QStringList earlier{"lock-version = '1.0'", "created-by = 'opwright'"};
    for (const auto& [name, version] : preferred.asKeyValueRange()) {
        if (!PackageVersion(version).release.isNull())
            earlier << QString("[[packages]]\nname = '%1'\nversion = '%2'")
                           .arg(name, isOwnVersion(version) ? version.section('+', 0, 0) : version);
    }
    ProcessResult outcome;
    for (const QStringList& more : triesForTorch(standIns)) {
        written("pylock.toml", earlier + QStringList{preferred.isEmpty() ? "packages = []" : ""});
        outcome = runProgram(command(QStringList{"pip", "compile"} + more + words, variables),
                             m_context.cancel);
        // Another torch is no cure for an address that cannot be reached.
        if (!outcome.succeeded() && isAboutVersions(outcome))
            continue;
        if (!outcome.succeeded())
            break;
        QList<Offered> entries = entriesOfPylock(output, {});
        if (const QString audio = audioOfTorch(entries);
            !audio.isEmpty() && !preferred.contains("torchaudio")) {
            preferred["torchaudio"] = audio;
            return compiled(preferred);
        }
        for (Offered& entry : entries) {
            entry.files.removeIf(
                [&](const Offered::File& file) { return file.address.startsWith(standIns); });
            if (entry.dependency.source.startsWith(standIns))
                entry.dependency = {entry.dependency.name, entry.dependency.version};
        }
        return entries;
    }
    throw failureFrom(outcome);
}

} // namespace opwright
