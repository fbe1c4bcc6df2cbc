#include "groundwork_finder.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/discovery/environment_probe.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/locators.h"
#include "core/discovery/machine_scan.h"
#include "core/projects/declarations.h"
#include "core/projects/environment_file.h"
#include "core/projects/project_files.h"
#include "core/projects/project_folders.h"
#include "core/resolving/classify.h"
#include "core/resolving/installed_closure.h"
#include "core/resolving/offered.h"
#include "core/resolving/resolution.h"
#include "core/resolving/uv_resolver.h"
#include "core/rules/environment_rules.h"
#include "core/rules/fix_facts.h"
#include "core/rules/foreseen_environment.h"
#include "core/rules/new_environment.h"
#include "core/rules/setup_rules.h"
#include "core/rules/setup_torch.h"
#include "inspection.h"
#include "package_finder.h"
#include "projects.h"
#include "setup_packages.h"

namespace opwright {
namespace {

/// The releases that would have to be built, although most projects' are wheels.
qsizetype sourcesAmong(const Resolution& resolution)
{
    return std::ranges::count_if(resolution.dependencies, [](const Dependency& each) {
        return each.kind == Origin::Kind::Index && !each.file.isWheel;
    });
}

class GroundworkFinder {
public:
    GroundworkFinder(const Request& request, const Context& context) : m_context(context)
    {
        m_work.situation.request = request;
    }

    Groundwork find()
    {
        if (!inspectTarget())
            return m_work;
        readFiles();
        const QString wanted = declaredTorchOf(declaration());
        const auto failure = failureOf([&] {
            situation().createsEnvironment() ? resolveForNewEnvironment()
                                             : resolveForPresentEnvironment();
        });
        const bool isOfTorch = failure && failure->finding.facts.has(Fact::OfVersions) &&
                               failure->finding.facts.text(Fact::Name)
                                   .contains(QRegularExpression(R"(\Atorch(vision|audio)?\z)"));
        const bool isOfPython = failure && failure->finding.is(Cause::NoSuitablePython) &&
                                pythonsFor(declaration(), {}).isEmpty();
        if (failure && !wanted.isEmpty() && (isOfPython || isOfTorch)) {
            const Phrase reason = isOfPython ? say(Say::PythonIsTooOld, declaration().python)
                                             : say(Say::TorchIsNotToBeHad);
            m_work.findings << unsuitableTorch(wanted, reason, situation(), true);
            if (!isOfPython)
                m_work.findings << failure->finding;
            return m_work;
        }
        if (failure)
            throw Failure(*failure);
        classifyAll();
        chooseInstaller();
        m_work.findings += judgeGroundwork(m_work);
        return m_work;
    }

private:
    Situation& situation() { return m_work.situation; }
    Request& request() { return m_work.situation.request; }
    SetupChoices& choices() { return request().setup.value(); }
    Declaration& declaration() { return m_work.declaration; }

    /// pixi decides where its environments are.
    void aimAtPixi()
    {
        const QString parent = request().project + "/.pixi/envs";
        const QString given = QFileInfo(request().python).isDir()
                                  ? absolutePath(request().python)
                                  : platform::prefixOfPython(request().python);
        const bool namesOne = request().newEnvironment.isEmpty() && !request().python.isEmpty();
        if (namesOne && parentOf(given) != parent)
            throw badInput(Cause::BadOptionPair, fact::first("--python") + fact::second("pixi"));
        if (namesOne && (choices().groups + choices().extras).isEmpty())
            choices().groups = QStringList{fileNameOf(given)};
        const QString prefix = parent + '/' + pixiEnvironmentOf(choices());
        request().python = pythonInPrefix(prefix);
        request().newEnvironment = request().python.isEmpty() ? prefix : QString();
    }

    /// Returns whether the environment can be planned for.
    bool inspectTarget()
    {
        Request& given = request();
        const QList<Project> projects = projectsOfToolsIn(given.project);
        if (projects.size() == 1 && projects.first().tool == ProjectTool::Pixi &&
            choices().files.isEmpty())
            aimAtPixi();
        const QString prefix = platform::prefixOfPython(given.python);
        if (given.newEnvironment.isEmpty() && !given.python.isEmpty() && !choices().isUnderWay &&
            pathExists(halfMadeMark(prefix))) {
            given.newEnvironment = prefix;
            given.python.clear();
        }
        m_isNew = given.python.isEmpty() || !given.newEnvironment.isEmpty();
        if (m_isNew) {
            if (choices().isPythonOpen)
                given.python.clear();
            choices().isPythonOpen = given.python.isEmpty();
            situation().machine = scanMachine(m_context);
            return true;
        }
        situation() = inspectEnvironment(given, m_context);
        Environment& environment = situation().environment;
        if (choices().isUnderWay)
            environment.history = {.undoable = environment.history.undoable};
        declaration().folder = request().project;
        m_work.findings =
            withFacts(openInstallProblem(environment), fixFactsOfLog({}, situation()));
        if (const SetupRecord record = SetupRecord::of(environment);
            record.project == request().project)
            m_record = record;
        return m_work.findings.isEmpty();
    }

    void readFiles()
    {
        SetupChoices& chosen = choices();
        const QString folder = request().project;
        if ((chosen.files + chosen.extras + chosen.groups).isEmpty()) {
            chosen.files = m_record.choices.files;
            chosen.extras = m_record.choices.extras;
            chosen.groups = m_record.choices.groups;
        }
        const QString& conda = situation().machine.programs.conda;
        const bool isForConda = m_isNew ? !conda.isEmpty() && chosen.isPythonOpen
                                        : situation().environment.installer.isConda;
        const DeclaringFiles files = chooseDeclaringFiles(
            folder, chosen, m_isNew && isForConda ? std::nullopt : std::optional(isForConda));
        if (!chosen.files.isEmpty())
            chosen.files = files.chosen;
        if (files.kind == ProjectKind::Pixi && !chosen.files.isEmpty() && m_isNew)
            aimAtPixi();
        m_helper = m_isNew ? helperPythonFor(request(), m_context) : situation().environment.python;
        const Declaration read = readDeclaration(folder, files, chosen, m_helper, m_context);
        m_work.declaredTorch = declaredTorchOf(read);
        if (chosen.torch.isEmpty() && m_record.declaredTorch == m_work.declaredTorch)
            chosen.torch = m_record.choices.torch;
        if (read.kind == ProjectKind::Conda && conda.isEmpty() &&
            (isForConda || (m_isNew && chosen.isPythonOpen)))
            throw Failure(Cause::ProjectToolMissing,
                          fact::tool("conda") + fact::path(read.files.first()));

        declaration() = adaptedDeclaration(read, chosen, isForConda);
        addUndeclared();
        if (!isForConda)
            m_work.findings += condaPackagesLeft(read, declaration(), situation().environment);
        if (declaration().files.isEmpty() && declaration().lines.isEmpty() &&
            m_work.undeclared.isEmpty())
            throw badInput(Cause::ProjectDeclaresNothing, fact::path(folder));
        if (m_isNew && (request().newEnvironment.isEmpty() ||
                        (chosen.isPythonOpen && request().newEnvironment == folder + "/.venv")))
            chooseFolder();
    }

    void chooseFolder()
    {
        const bool isUvs = declaration().kind == ProjectKind::Uv;
        const QString folder =
            isUvs ? environmentsOfLock(request().project, m_context).first()
                  : request().project +
                        (declaration().kind == ProjectKind::Conda ? "/.conda" : "/.venv");
        if (!entriesOf(folder).isEmpty() && !pathExists(halfMadeMark(folder)))
            throw badInput(Cause::FolderNotEmpty, fact::path(folder));
        request().newEnvironment = folder;
    }

    void addUndeclared()
    {
        const auto isUndeclared = [&](const QString& folder) {
            return std::ranges::none_of(declaration().lines, [&](const Declared& each) {
                return !each.source.isEmpty() &&
                       (folder == each.source ||
                        (each.source != request().project && folder.startsWith(each.source + '/')));
            });
        };
        QStringList& added = choices().added;
        added += filtered(m_record.choices.added, [](const QString& spec) {
            return !QDir::isAbsolutePath(spec) || pathExists(spec);
        });
        if (choices().addsUndeclared)
            added += filtered(declaration().tree.extensions, isUndeclared);
        for (QString& spec : added) {
            const PackageSpec parsed = parsePackageSpec(spec);
            spec = parsed.kind == PackageSpec::Kind::Path ? parsed.location : spec;
            const bool isNamed = parsed.kind == PackageSpec::Kind::Index;
            if (parsed.kind != PackageSpec::Kind::Path && pathExists(declaration().lockFile))
                throw badInput(Cause::BadOptionPair,
                               fact::first("--package " + withoutCredentials(spec)) +
                                   fact::second(fileNameOf(declaration().lockFile)));
            if (isUndeclared(spec))
                declaration().lines.append(
                    {isNamed ? Requirement(spec) : Requirement(),
                     isNamed ? QString()
                             : (parsed.kind == PackageSpec::Kind::Git && !spec.startsWith("git+")
                                    ? "git+"
                                    : "") +
                                   spec});
        }
        added.removeDuplicates();
        m_work.undeclared = filtered(declaration().tree.extensions, isUndeclared);
    }

    void readProject()
    {
        situation().project = projectOf(situation(), m_context);
        Project& project = situation().project.value();
        if (declaration().lockFile.isEmpty())
            project.indexes = declaration().indexes;
        if (declaration().kind == ProjectKind::Pixi && project.program.isEmpty())
            throw Failure(Cause::ProjectToolMissing,
                          fact::tool("pixi") + fact::path(project.manifest));
        m_work.tool = declaration().kind == ProjectKind::Conda ? situation().machine.programs.conda
                                                               : project.program;
    }

    [[noreturn]] void refusePython()
    {
        throw Failure(Cause::NoSuitablePythonProject,
                      fact::path(request().project) +
                          fact::needed("python" + declaration().python) +
                          fact::python(request().python));
    }

    void take(const Resolution& resolution)
    {
        m_work.dependencies = resolution.dependencies;
        m_work.isLockStale = resolution.isLockStale;
    }

    void resolveForPresentEnvironment()
    {
        if (!satisfies(situation().environment.version, declaration().python))
            refusePython();
        readProject();
        take(resolveProject(declaration(), situation(), m_record, m_context));
    }

    Situation startingFrom(const QString& python, const Version& version)
    {
        Situation start = situation();
        Environment base = probeEnvironment(python, m_context, ProbeDepth::Files);
        base.version = version.isNull() ? base.version : version;
        start.request.python = base.python;
        start.environment = predictEnvironment(base, request().newEnvironment, {});
        start.environment.packages.clear();
        start.environment.torch.reset();
        start.environment.base.canMakeVenv = base.base.canMakeVenv;
        start.environment.installer = {.isFromUv = declaration().kind == ProjectKind::Uv,
                                       .freeDisk = freeBytes(request().newEnvironment)};
        start.environment.history.isHalfMade = pathExists(halfMadeMark(request().newEnvironment));
        return start;
    }

    /// One interpreter for each minor version that the project allows, the best first.
    QStringList installedPythons(const QList<Version>& minors, bool isFirstWished)
    {
        const QList<Interpreter> rows =
            filtered(findInterpreters({}, m_context), [&](const Interpreter& row) {
                return row.isLasting() && satisfies(row.version, declaration().python);
            });
        const QStringList found = mapped(minors, [&](const Version& minor) {
            return filtered(rows,
                            [&](const Interpreter& row) {
                                return majorMinor(versionOf(row.version)) == minor;
                            })
                .value(0)
                .path;
        });
        // uv would make an environment anew that has another Python than the wished one.
        return nonEmpty(isFirstWished ? found.first(1) : found);
    }

    /// Whether the installer would have to compile a release that has nothing to do with torch.
    bool needsCompiler(Resolution resolution)
    {
        resolution.dependencies.removeIf(
            [](const Dependency& each) { return each.kind != Origin::Kind::Index; });
        classify(resolution.dependencies, declaration(), situation(), m_context);
        return mapped(resolution.dependencies, &Dependency::making).contains(Making::Native);
    }

    /// The Python that pixi has locked, or else the limits that its manifest sets.
    QString pythonOfPixi()
    {
        const Situation start = startingFrom(m_helper, {});
        const QList<Dependency> locked =
            pathExists(declaration().lockFile)
                ? dependenciesOfPixi(declaration().lockFile, pixiEnvironmentOf(choices()), start)
                : QList<Dependency>();
        const QString limits = projectOf(start, m_context).value().limitsOn("python");
        const Dependency* python = firstWhere(locked, [&](const Dependency& each) {
            return each.name == "python" && satisfies(each.version, limits);
        });
        return python ? "==" + python->version : limits;
    }

    void resolveForNewEnvironment()
    {
        const Version wished = pythonWishedIn(request().project + "/.python-version");
        if (declaration().kind == ProjectKind::Pixi)
            declaration().python = pythonOfPixi();
        const QList<Version> minors = pythonsFor(declaration(), wished);
        if (minors.isEmpty())
            refusePython();
        const bool bringsPython =
            declaration().kind == ProjectKind::Conda || declaration().kind == ProjectKind::Pixi;
        const QStringList pythons = bringsPython ? QStringList()
                                    : choices().isPythonOpen
                                        ? installedPythons(minors, minors.first() == wished)
                                        : QStringList{m_helper};
        m_work.lacksPython = pythons.isEmpty() && !bringsPython;
        situation() = startingFrom(pythons.value(0, m_helper),
                                   pythons.isEmpty() ? minors.first() : Version());
        if (!pythons.isEmpty() && !satisfies(situation().environment.version, declaration().python))
            refusePython();
        readProject();

        // A release that is only a source for one Python often has a wheel for another.
        struct Try {
            Situation situation;
            Resolution resolution;
            std::optional<Failure> failure;
        };
        const auto tryWith = [&](const QString& python) {
            Try one;
            one.failure = failureOf([&] {
                one.situation = python.isEmpty() ? situation() : startingFrom(python, {});
                one.resolution = resolveProject(declaration(), one.situation, m_record, m_context);
            });
            return one;
        };
        QList<Try> tries{tryWith({})};
        const auto& failure = tries.first().failure;
        if (failure ? failure->finding.facts.has(Fact::OfVersions)
                    : needsCompiler(tries.first().resolution))
            tries += mapInParallel(pythons.mid(1), 4, tryWith);
        const Try best = std::ranges::min(tries, {}, [](const Try& each) {
            return std::pair(each.failure.has_value(), sourcesAmong(each.resolution));
        });
        if (best.failure)
            throw Failure(*tries.first().failure);
        situation() = best.situation;
        take(best.resolution);
    }

    void classifyAll()
    {
        QList<Dependency>& all = m_work.dependencies;
        const auto has = [&](const QString& name) {
            return mapped(all, &Dependency::name).contains(name) ||
                   situation().environment.packages.contains(name);
        };
        classify(all, declaration(), situation(), m_context);
        if (std::ranges::any_of(all, &Dependency::isCompiled) && !has("torch") && !has("pytorch") &&
            !pathExists(declaration().lockFile) && declaration().kind != ProjectKind::Pixi) {
            declaration().lines.append({Requirement("torch")});
            take(resolveProject(declaration(), situation(), m_record, m_context));
            classify(all, declaration(), situation(), m_context);
        }
        if (mapped(m_work.pending(), &Dependency::making).contains(Making::BesideTorch) &&
            !has("setuptools"))
            all.append({.name = "setuptools", .file = {.isWheel = true}});
        // A lock file can take a folder from the tree, too.
        m_work.undeclared = without(m_work.undeclared, mapped(all, &Dependency::source));
        if (declaration().kind == ProjectKind::Pixi)
            m_work.undeclared = without(
                m_work.undeclared, pathsOfPixi(situation().project.value().manifest,
                                               pixiEnvironmentOf(choices()), situation().machine));
    }

    void chooseInstaller()
    {
        const ProjectKind kind = declaration().kind;
        const bool needsUv = kind == ProjectKind::Uv || kind == ProjectKind::Pylock ||
                             m_work.lacksPython ||
                             (m_isNew && !situation().environment.base.canMakeVenv);
        if (m_work.hasWork())
            m_work.uv =
                needsUv ? obtainUv(situation(), m_context) : usersUv(situation(), m_context);
    }

    const Context& m_context;
    Groundwork m_work;
    SetupRecord m_record;
    QString m_helper;
    bool m_isNew = false;
};

} // namespace

Groundwork findGroundwork(const Request& request, const Context& context, ProbeResults& probed)
{
    const SetupChoices& choices = request.setup.value();
    const auto keyOf = [](const Request& each) {
        const SetupChoices& own = each.setup.value();
        const QList<QStringList> lists{own.files, own.extras, own.groups, own.added};
        return QStringList{"groundwork",
                           each.project,
                           each.python,
                           each.newEnvironment,
                           own.torch,
                           QString::number(static_cast<int>(each.pinning)),
                           own.addsUndeclared ? "all" : "",
                           each.forEach.isEditable ? "editable" : ""} +
               mapped(lists, hashOf);
    };
    Groundwork work =
        probed.recall(keyOf(request), [&] { return GroundworkFinder(request, context).find(); });
    // A fix that only changes a choice asks again with what has been settled here.
    probed.recall(keyOf(work.situation.request), [&] { return work; });

    const Request found = std::exchange(work.situation.request, request);
    Request& settled = work.situation.request;
    settled.python = found.python;
    settled.newEnvironment = found.newEnvironment;
    settled.setup = found.setup;
    settled.setup.value().isUnderWay = choices.isUnderWay;
    if (!hasError(work.findings))
        foreseeEnvironment(work);
    if (!hasError(work.findings))
        choosePackages(work, context);
    const bool hasTorch = mapped(work.dependencies, &Dependency::name).contains("torch");
    if (hasTorch && work.pending().isEmpty() && !hasError(work.findings))
        work.findings += torchProblem(work.situation.environment, work.situation.machine);
    if (work.hasWork() && !work.situation.createsEnvironment() && !hasError(work.findings))
        work.findings +=
            installProblem(work.situation, mapped(work.pendingPlain(), &Dependency::name));
    work.findings = withFacts(work.findings, fixFactsOfSetup(work));
    return work;
}

} // namespace opwright
