#include "resolution.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/formats/dependencies.h"
#include "core/formats/document.h"
#include "core/projects/declarations.h"
#include "core/projects/environment_file.h"
#include "core/projects/project_change.h"
#include "core/projects/project_files.h"
#include "core/store/probe_cache.h"
#include "installed_closure.h"
#include "uv_resolver.h"

namespace opwright {
namespace {

class ProjectResolver {
public:
    ProjectResolver(Declaration declaration, const Situation& situation, const SetupRecord& record,
                    const Context& context)
        : m_declaration(std::move(declaration)), m_situation(situation),
          m_choices(situation.request.setup.value()), m_stamp(stampOfDeclaration(m_declaration)),
          m_isAccepted(record.stamp == m_stamp), m_context(context)
    {
        // What lies in an empty submodule cannot be read yet.
        m_awaited = filtered(m_declaration.lines, [&](const Declared& each) {
            return std::ranges::any_of(m_declaration.tree.emptySubmodules,
                                       [&](const QString& submodule) {
                                           return (each.source + '/').startsWith(submodule + '/');
                                       });
        });
        m_declaration.lines.removeIf([&](const Declared& each) {
            return mapped(m_awaited, &Declared::source).contains(each.source);
        });
    }

    Resolution resolve()
    {
        std::optional<QList<Dependency>> found = fromLock();
        const bool isStale =
            !found && pathExists(m_declaration.lockFile) && m_choices.torch.isEmpty();
        if (m_declaration.kind == ProjectKind::Pixi)
            return {withRemainingLines(found.value_or(QList<Dependency>())), !isPixiLockFresh()};
        if (!found)
            found = fromInstalled();
        if (!found)
            found = fromResolver();
        return {withRemainingLines(*found),
                isStale && !m_situation.project.value_or(Project()).program.isEmpty()};
    }

private:
    QList<Dependency> suited(const QList<Offered>& entries) const
    {
        return suitedTo(entries, m_situation, m_context);
    }

    std::optional<QList<Dependency>> fromLock() const
    {
        const QString& lock = m_declaration.lockFile;
        if (!pathExists(lock))
            return std::nullopt;
        if (m_declaration.kind == ProjectKind::Pixi)
            return dependenciesOfPixi(lock, pixiEnvironmentOf(m_choices), m_situation);
        if (!m_choices.torch.isEmpty())
            return std::nullopt;
        if (m_declaration.kind == ProjectKind::Pylock)
            return suited(entriesOfPylock(lock, m_choices));
        if (m_declaration.kind == ProjectKind::Poetry)
            return fromPoetry();
        const UvResolver uv(m_declaration, m_situation, m_context);
        // uv cannot check a lock before the submodules that it names are there.
        if (m_isAccepted || !m_declaration.tree.emptySubmodules.isEmpty() || uv.isLockFresh())
            return suited(uv.exported());
        return std::nullopt;
    }

    /// "name version" of all that Poetry would put into an empty environment, and after it the
    /// address of any that comes from no index. Nothing if it wants a new lock first.
    std::optional<QStringList> releasesOfPoetry(const Project& project) const
    {
        const QStringList key{"poetry-sources", m_stamp,
                              m_situation.environment.version.toString()};
        if (const QJsonObject known = rememberedProbe(m_context, key); !known.isEmpty())
            return stringsOf(known["releases"]);
        const ScratchFolder scratch(m_context);
        runProgram({m_situation.helperPython(),
                    {"-m", "venv", "--without-pip", scratch.path("empty")},
                    m_context.cleanVariables(),
                    scratch.path()},
                   m_context.cancel);
        QStringList words{"install", "--dry-run", "--no-root", "--no-ansi", "--no-interaction"};
        for (const QString& extra : m_choices.extras)
            words << "--extras=" + extra;
        for (const QString& group : m_choices.groups)
            words << "--with=" + group;
        const ProcessResult outcome = runProgram(
            toolCommand(project, words, scratch.path("empty"), m_context), m_context.cancel);
        if (!outcome.succeeded())
            return std::nullopt;
        QStringList releases =
            allCaptured(outcome.output, R"(^\s*\S Installing (\S+ \([^\s)]+.*)\)$)")
                .replaceInStrings(QRegularExpression(R"(^\S+ \K\()"), "");
        rememberProbe(m_context, key, {{"releases", arrayOf(releases)}});
        return releases;
    }

    std::optional<QList<Dependency>> fromPoetry() const
    {
        const Project project = m_situation.project.value_or(Project());
        const auto releases = project.program.isEmpty() ? std::nullopt : releasesOfPoetry(project);
        if (!releases)
            return std::nullopt;
        QMap<QString, QString> sources;
        for (const QString& release : *releases)
            sources[release.section(' ', 0, 1)] = release.section(' ', 2);
        QList<Offered> entries;
        for (const QVariantMap& entry : lockedEntries()) {
            const QString release =
                normalisedName(entry["name"].toString()) + ' ' + entry["version"].toString();
            const QString address = valueAt(entry, {"source", "url"}).toString();
            // A pinned wheel can have the same version as the entry for other systems.
            const auto wheelIn = [](const QString& text) {
                return text.endsWith(".whl") ? fileNameOf(text) : QString();
            };
            if (sources.contains(release) && wheelIn(sources[release]) == wheelIn(address))
                entries << entryOfPoetry(entry, m_declaration.folder);
        }
        return suited(entries);
    }

    QList<QVariantMap> lockedEntries() const
    {
        const QVariantMap lock = treeOfProjectFile(m_declaration.lockFile, largestRecord).toMap();
        return mapped(itemsOf(lock.value("package", lock["packages"])), &QVariant::toMap);
    }

    bool isPixiLockFresh() const
    {
        const Command check = toolCommand(m_situation.project.value(),
                                          {"lock", "--check", "--dry-run"}, {}, m_context);
        return m_isAccepted || (pathExists(m_declaration.lockFile) &&
                                runProgram(check, m_context.cancel).succeeded());
    }

    std::optional<QList<Dependency>> fromInstalled()
    {
        if (m_situation.createsEnvironment())
            return std::nullopt;
        const InstalledClosure closure = installedClosureOf(m_declaration, m_situation, m_context);
        for (const QString& line : closure.lateLines) {
            // What a project has changed in its files goes before its installed metadata.
            const Requirement late(line);
            const auto isOnIt = [&](const Declared& each) {
                return each.requirement.name == late.name && !each.place.file.isEmpty();
            };
            if (std::ranges::none_of(m_declaration.lines, isOnIt) &&
                (m_choices.torch.isEmpty() || !late.name.startsWith("torch")))
                m_declaration.lines.append({late, late.address});
        }
        // Only uv knows what a lock file that is out of date, or a changed source, comes to.
        const bool isForUv =
            !m_isAccepted &&
            (readSettingsFile(m_declaration.pyproject).contains("tool.uv.sources") ||
             pathExists(m_declaration.lockFile));
        return closure.isWhole && !isForUv ? std::optional(closure.dependencies) : std::nullopt;
    }

    QList<Dependency> fromResolver() const
    {
        QMap<QString, QString> preferred = m_situation.environment.packages;
        QMap<QString, QStringList> locked;
        for (const QVariantMap& entry :
             pathExists(m_declaration.lockFile) ? lockedEntries() : QList<QVariantMap>())
            locked[normalisedName(entry["name"].toString())] << entry["version"].toString();
        for (const auto& [name, versions] : locked.asKeyValueRange()) {
            if (!versions.contains(preferred.value(name)))
                preferred[name] = versions.last();
        }
        QList<Dependency> found =
            suited(UvResolver(m_declaration, m_situation, m_context).compiled(preferred));
        QMap<QString, QStringList> hashes;
        for (const Declared& each : m_declaration.lines)
            hashes[each.requirement.name] += each.hashes;
        for (Dependency& each : found) {
            if (!hashes.value(each.name).isEmpty()) {
                each.file.hashes = hashes[each.name];
                each.file.address.clear();
            }
        }
        return found;
    }

    /// Adds what no resolver has seen: the project itself, conda's packages, folders beside a lock
    /// file, and what lies in empty submodules.
    QList<Dependency> withRemainingLines(QList<Dependency> found) const
    {
        for (const Declared& each : m_declaration.lines + m_awaited) {
            const bool isLeft = QDir::isAbsolutePath(each.source) &&
                                (each.source == m_declaration.folder || each.place.file.isEmpty() ||
                                 !pathExists(each.source) ||
                                 mapped(m_awaited, &Declared::source).contains(each.source));
            if (!isLeft || std::ranges::any_of(found, [&](const Dependency& other) {
                    return isSameSource(other.source, each.source);
                }))
                continue;
            found.removeIf([&](const Dependency& other) {
                return other.name == each.requirement.name && !other.name.isEmpty();
            });
            Dependency& added = found.emplace_back(
                Dependency{.name = each.requirement.name, .isEditable = each.isEditable});
            takeFrom(each.source, added);
        }
        for (const QString& spec : m_declaration.conda.specs) {
            const Requirement wanted = requirementOfSpec(spec);
            const QString version = captured(wanted.specifier, R"(\A==([\w.]*\w)(?:\.\*)?\z)");
            found.removeIf([&](const Dependency& other) {
                return other.name == wanted.name && other.making != Making::ByConda;
            });
            found.append({.name = wanted.name,
                          .version = version,
                          .source = spec,
                          .making = Making::ByConda});
        }
        return found;
    }

    Declaration m_declaration;
    const Situation& m_situation;
    const SetupChoices& m_choices;
    QString m_stamp;
    bool m_isAccepted; ///< The files are as they were after the last setup.
    const Context& m_context;
    QList<Declared> m_awaited;
};

} // namespace

Resolution resolveProject(const Declaration& declaration, const Situation& situation,
                          const SetupRecord& record, const Context& context)
{
    return ProjectResolver(declaration, situation, record, context).resolve();
}

QString pixiEnvironmentOf(const SetupChoices& choices)
{
    return (choices.groups + choices.extras).value(0, "default");
}

} // namespace opwright
