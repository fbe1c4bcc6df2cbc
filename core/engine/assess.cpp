#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/discovery/discovery.h"
#include "core/packages/packages.h"
#include "core/rules/rules.h"
#include "core/runtime/given_secrets.h"
#include "core/runtime/installer_settings.h"
#include "core/runtime/requirement_states.h"
#include "core/wording/wording.h"
#include "engine.h"
#include "overwriting.h"
#include "projects.h"
#include "trials.h"

namespace opwright {
namespace {

Choices withAbsolutePaths(Choices choices, const Host& host)
{
    for (QString* path : {&choices.newEnvironment, &choices.config, &choices.source, &choices.cuda,
                          &choices.outputFolder, &choices.wheel, &choices.project}) {
        if (!path->isEmpty())
            *path = absolutePath(*path);
    }
    if (!choices.launcher.isEmpty() && choices.launcher != "none") {
        const QString program = host.findProgram(choices.launcher);
        if (platform::isWindows())
            throw badInput(Cause::BadOptionPair, fact::first("--launcher") + fact::second("MSVC"));
        if (!isProgram(program))
            throw badInput(Cause::LauncherNotFound, fact::path(choices.launcher));
        choices.launcher = program;
    }
    for (const QString& folder : {choices.newEnvironment, choices.outputFolder}) {
        if (!folder.isEmpty() && !canWrite(folder))
            throw badInput(Cause::FolderNotWritable, fact::path(folder));
    }
    if (!entriesOf(choices.newEnvironment).isEmpty() &&
        !QFile::exists(halfMadeMark(choices.newEnvironment)))
        throw badInput(Cause::FolderNotEmpty, fact::path(choices.newEnvironment));
    return choices;
}

/// The Pythons that a new environment could start from, best first.
QStringList baseCandidates(const Situation& situation, const Context& context)
{
    QList<Interpreter> rows = findInterpreters({}, context);
    const auto torchOf = [&](const Interpreter& row) {
        const auto offer = chooseTorchFor(situation.project.value_or(Project()),
                                          versionOf(row.version), situation.machine);
        return offer ? versionOf(offer->version) : Version();
    };
    // Only the index knows whether there is a torch for a Python that is newer than the table.
    const Project project = situation.project.value_or(Project());
    rows.removeIf([&](const Interpreter& row) {
        const Version python = versionOf(row.version);
        const bool mayHaveOne = !isOlder(python, torchOffers().first().python.before) &&
                                project.allows("python", python);
        return torchOf(row).isNull() && !mayHaveOne;
    });
    std::stable_sort(rows.begin(), rows.end(), [&](const Interpreter& a, const Interpreter& b) {
        const auto rank = [&](const Interpreter& row) {
            // Another environment can be deleted, and would take the new one with it.
            const bool lasting =
                QStringList{"system", "pyenv", "registry", "install-manager"}.contains(row.kind);
            return std::pair(torchOf(row), lasting);
        };
        return rank(b) < rank(a);
    });
    return mapped(rows, &Interpreter::path);
}

/// For where no Python will do. If the project has a say in that, the failure names what it asks.
void requireNoLimits(const Situation& situation)
{
    const Project project = situation.project.value_or(Project());
    QStringList limits =
        mapped(project.demandsOn("python") + project.demandsOn("torch"), &Demand::requirement);
    if (!project.locked["torch"].isEmpty())
        limits << "torch==" + project.locked["torch"].first();
    limits.removeDuplicates();
    if (!limits.isEmpty())
        throw Failure(Cause::NoSuitablePythonProject, fact::path(project.folder) +
                                                          fact::needed(limits) +
                                                          fact::python(situation.choices.python));
}

Environment chooseBase(const Situation& situation, const Context& context)
{
    if (!situation.choices.python.isEmpty())
        return probeEnvironment(situation.choices.python, context);
    std::optional<Environment> flawed;
    for (const QString& path : baseCandidates(situation, context)) {
        try {
            Environment base = probeEnvironment(path, context);
            if (base.headers.areThere && base.base.canMakeVenv)
                return base;
            flawed = flawed.value_or(base);
        } catch (const Failure&) {
            continue;
        }
    }
    if (!flawed) {
        requireNoLimits(situation);
        throw Failure(Cause::NoSuitablePython);
    }
    return *flawed;
}

/// `choices.python` becomes the base interpreter, which stands in until the new one exists.
Situation foreseeNewEnvironment(Situation situation, const Context& context)
{
    situation.machine = scanMachine(context);
    situation.environment = {.prefix = situation.choices.newEnvironment};
    situation.project = projectOf(situation, context);
    const Environment base = chooseBase(situation, context);
    const QString minor = majorMinor(base.version).toString();
    if (!base.base.canMakeVenv) {
        const Situation ofBase{
            .package = context.package, .machine = situation.machine, .environment = base};
        throw Failure(withFacts({makeFinding(Cause::VenvModuleMissing, fact::python(base.python))},
                                surroundingsOf(ofBase, {}))
                          .first());
    }
    // A project can have another torch for each Python.
    situation.environment.version = base.version;
    situation.machine.newerTorch =
        torchListedAfter(versionOf(torchOffers().first().version), base, context);
    const auto torch = chooseTorchFor(projectOf(situation, context).value_or(Project()),
                                      base.version, situation.machine);
    if (!torch) {
        requireNoLimits(situation);
        throw Failure(Cause::NoSuitablePythonChosen, fact::version(minor));
    }
    situation.choices.python = base.python;
    situation.environment = predictEnvironment(base, situation.choices.newEnvironment, *torch);
    situation.environment.installer.freeDisk = freeBytes(situation.choices.newEnvironment);
    situation.environment.history.isHalfMade =
        QFile::exists(halfMadeMark(situation.choices.newEnvironment));
    return situation;
}

Situation inspectEnvironment(Situation situation, const Context& context)
{
    // Starting nvidia-smi and the compilers overlaps with importing torch.
    auto machine = startInParallel([&] { return scanMachine(context); });
    situation.environment = probeEnvironment(situation.choices.python, context);
    situation.machine = machine.get();
    addToolsOf(situation.environment, situation.machine, context);
    askTorchForGpus(situation.environment, situation.machine, context);
    noteUnsuitedOps(situation.environment, situation.machine);
    return situation;
}

void inspectChosenTools(Situation& situation, const Context& context, Memory& memory)
{
    if (const QString& cuda = situation.choices.cuda; !cuda.isEmpty()) {
        situation.chosenToolkit = memory.recall({"toolkit", cuda}, [&] {
            const auto toolkit = inspectToolkit(cuda, context);
            return toolkit ? *toolkit
                           : throw badInput(Cause::NvccMissingInCudaHomeChosen, fact::path(cuda));
        });
    }
    const QString& compiler = situation.choices.compiler;
    const std::optional<Compiler> portable = portableCompiler(context);
    // A scan lists it by its path.
    if (compiler == portableName || (portable && absolutePath(compiler) == portable->path)) {
        situation.choices.compiler = portableName;
        validate(situation.choices, context.package);
        situation.chosenCompiler =
            portable ? *portable : throw badInput(Cause::PortableUnsuitableProcessor);
    } else if (!compiler.isEmpty()) {
        situation.chosenCompiler = inspectCompiler(compiler, context);
        if (!situation.chosenCompiler)
            throw platform::isWindows()
                ? badInput(Cause::MsvcNotFoundChosen, fact::path(compiler))
                : badInput(Cause::WrongHostCompilerChosen, fact::path(compiler));
    }
}

/// Saved choices have only their names.
void addSecrets(Situation& situation, const Context& context)
{
    Choices& choices = situation.choices;
    for (const QString& name : choices.secretNames) {
        const BuildSettings kept =
            keptSecrets(context, situation.environment.python, situation.sourceName());
        const QString value =
            choices.settings.value(name, context.variable(name, kept.value(name)));
        if (value.isEmpty() && !choices.settings.contains(name))
            throw badInput(Cause::SecretNeeded, fact::name(name));
        choices.settings[name] = value;
    }
}

/// What an install needs follows from its plan, so this comes after the verdicts.
Assessment withRoomJudged(Assessment assessment)
{
    const Environment& environment = assessment.situation.environment;
    const qint64 needed = makePlan(assessment).estimate.environmentBytes;
    if (environment.installer.freeDisk >= 0 && environment.installer.freeDisk < needed) {
        const auto room =
            fact::free(sizeText(environment.installer.freeDisk)) + fact::needed(sizeText(needed));
        assessment.withdrawReadiness(
            {makeFinding(Cause::DiskFullEnvironment, room + fact::path(environment.prefix))});
    }
    return assessment;
}

} // namespace

Assessment Engine::assess(const Choices& choices) const
{
    Choices adjusted = choices;
    const Package chosen = packageFor(adjusted);
    try {
        return about(chosen).assessPackage(adjusted);
    } catch (Failure& failure) {
        failure.finding.facts += factsOfPackage(chosen, Host::current().shell());
        throw;
    }
}

Assessment Engine::assessPackage(const Choices& choices) const
{
    const Context context = newContext();
    validate(choices, package());
    Situation situation{package(), withAbsolutePaths(choices, context)};
    const Choices& absolute = situation.choices;
    if (!choices.config.isEmpty())
        situation.configuration = readConfiguration(absolute.config, package());
    if (!choices.wheel.isEmpty())
        situation.wheel = inspectWheel(absolute.wheel, package());
    inspectChosenTools(situation, context, *m_memory);

    const bool exists = choices.newEnvironment.isEmpty();
    const Situation found = m_memory->recall(
        {"environment", package().name, choices.python, choices.newEnvironment,
         exists ? QString() : choices.project},
        [&] {
            noteChecking(exists ? say(Say::ImportingTorch) : say(Say::ChoosingPython));
            return exists ? inspectEnvironment(situation, context)
                          : foreseeNewEnvironment(situation, context);
        });
    situation.machine = found.machine;
    situation.environment = found.environment;
    situation.choices.python = found.choices.python;
    situation.project =
        m_memory->recall({"project", package().name, found.environment.python, absolute.project,
                          QString::number(static_cast<int>(choices.pinning))},
                         [&] { return projectOf(situation, context); });
    if (situation.project && !situation.project->choices.isEmpty() && !choices.earlier &&
        !situation.wheel) {
        if (const QString address = sharedSourceOf(*situation.project);
            !address.isEmpty() && situation.takesReleaseUnasked()) {
            Choices fromGit = choices;
            fromGit.package = address;
            fromGit.release.clear();
            return assess(fromGit);
        }
        situation.choices = withSharedChoices(situation.choices, *situation.project, package());
        if (const auto failure = failureOf([&] { validate(situation.choices, package()); }))
            throw badInput(Cause::ProjectFileUnreadableChoices,
                           fact::path(situation.project->path(savedChoicesName)) +
                               fact::value(failure->finding.facts.text(Fact::Op) +
                                           failure->finding.facts.text(Fact::Value)));
    }
    addSecrets(situation, context);
    situation.requirementStates = statesOf(
        {package().requirements.begin(), package().requirements.end()},
        exists ? found.environment.python : found.choices.python, found.environment, context);
    situation.overwritten = knownOverwrites(situation, context);
    if (situation.wheel)
        return withRoomJudged(judgeWheel(situation, *situation.wheel));

    if (!absolute.source.isEmpty()) {
        situation.sourceRelease = m_memory->recall({"source", absolute.source}, [&] {
            return readSource(exists ? found.environment.python : absolute.python, absolute.source,
                              {}, context);
        });
    }
    const Indexes ofProject = situation.project.value_or(Project()).indexesFor(package().name);
    situation.indexes = package().isExtension
                            ? QStringList{package().source.index}
                            : InstallerSettings(situation.environment, context, ofProject).places();
    // A checkout or a fork is code that the shortcuts for the package's releases have never met.
    if (QFileInfo(absolute.source).isDir() || !choices.sourceAddress.isEmpty())
        situation.package.sources.areKnown = false;
    noteChecking(say(Say::TryingCompilers));
    const Toolchain toolchain = chooseWorkingToolchain(situation, context, *m_memory);
    noteChecking(say(Say::LookingForLibraries));
    return withRoomJudged(
        judge(situation, toolchain, gapsOf(situation, toolchain, context, *m_memory)));
}

OpResult Engine::testToolchain(Assessment& assessment) const
{
    if (!assessment.situation.choices.newEnvironment.isEmpty() || hasError(assessment.findings))
        return {.name = "canary", .detail = say(Say::NotTried)};
    if (assessment.toolchain.compiler.value_or(Compiler()).downloadBytes > 0)
        return {.name = "canary", .detail = say(Say::NotDownloadedYet)};
    JobContext context(about(assessment.situation.package).newContext(), m_observer, textOf);
    return runCanary(assessment, context);
}

} // namespace opwright
