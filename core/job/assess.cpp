#include "assess.h"

#include "core/build/source.h"
#include "core/build/wheel.h"
#include "core/common/files.h"
#include "core/common/parallel.h"
#include "core/common/text.h"
#include "core/compat/new_environment.h"
#include "core/compat/surroundings.h"
#include "core/compat/toolchain_trial.h"
#include "core/compat/wheel_rules.h"
#include "core/diagnosis/failure.h"
#include "core/discovery/compilers.h"
#include "core/discovery/environment.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/machine.h"
#include "core/discovery/toolkits.h"
#include "core/install/installer.h"
#include "core/plan/estimate.h"

#include <QFileInfo>

namespace opwright {
namespace {

Choices withAbsolutePaths(Choices choices)
{
    for (QString* path : {&choices.newEnvironment, &choices.config, &choices.source, &choices.cuda,
                          &choices.outputFolder, &choices.wheel}) {
        if (!path->isEmpty())
            *path = absolutePath(*path);
    }
    if (!choices.launcher.isEmpty() && choices.launcher != "none") {
        const QString program = findProgram(choices.launcher);
        if (platform::isWindows())
            throw badInput("bad-option/pair", {{"first", "--launcher"}, {"second", "MSVC"}});
        if (!isProgram(program))
            throw badInput("launcher-not-found", {{"path", choices.launcher}});
        choices.launcher = program;
    }
    for (const QString& folder : {choices.newEnvironment, choices.outputFolder}) {
        if (!folder.isEmpty() && !canWrite(folder))
            throw badInput("folder-not-writable", {{"path", folder}});
    }
    if (!entriesOf(choices.newEnvironment).isEmpty() &&
        !isHalfMadeEnvironment(choices.newEnvironment))
        throw badInput("folder-not-empty", {{"path", choices.newEnvironment}});
    return choices;
}

/// The Pythons that a new environment could start from, best first.
QStringList baseCandidates(const Machine& machine, const CancelToken& cancel)
{
    QList<Interpreter> rows = findInterpreters({}, cancel);
    const auto torchOf = [&](const Interpreter& row) {
        const auto offer = chooseTorch(versionOf(row.version), machine);
        return offer ? versionOf(offer->version) : Version();
    };
    rows.removeIf([&](const Interpreter& row) { return torchOf(row).isNull(); });
    std::stable_sort(rows.begin(), rows.end(), [&](const Interpreter& a, const Interpreter& b) {
        const auto rank = [&](const Interpreter& row) {
            // Another environment can be deleted, and would take the new one with it.
            const bool lasting =
                QStringList{"system", "pyenv", "registry", "install-manager"}.contains(row.kind);
            return std::pair(torchOf(row), lasting);
        };
        return rank(b) < rank(a);
    });
    QStringList paths;
    for (const Interpreter& row : rows)
        paths << row.path;
    return paths;
}

Environment chooseBase(const Situation& situation, const CancelToken& cancel)
{
    if (!situation.choices.python.isEmpty())
        return probeEnvironment(situation.choices.python, cancel);
    std::optional<Environment> flawed;
    for (const QString& path : baseCandidates(situation.machine, cancel)) {
        try {
            Environment base = probeEnvironment(path, cancel);
            if (base.hasHeaders && base.canMakeVenv)
                return base;
            flawed = flawed.value_or(base);
        } catch (const Failure&) {
            continue;
        }
    }
    if (!flawed)
        throw Failure(makeFinding("no-suitable-python"));
    return *flawed;
}

/// Returns the base interpreter, which stands in until the new one exists.
Environment foreseeNewEnvironment(Situation& situation, const CancelToken& cancel)
{
    situation.machine = scanMachine(cancel);
    Environment base = chooseBase(situation, cancel);
    const QString minor = majorMinor(base.version).toString();
    if (!base.canMakeVenv) {
        const Situation ofBase{.machine = situation.machine, .environment = base};
        throw Failure(makeFinding("venv-module-missing", surroundingsOf(ofBase, {})));
    }
    const auto torch = chooseTorch(base.version, situation.machine);
    if (!torch)
        throw Failure(makeFinding("no-suitable-python/chosen", {{"version", minor}}));
    situation.choices.python = base.python;
    situation.environment = predictEnvironment(base, situation.choices.newEnvironment, *torch);
    situation.environment.freeDisk = freeBytes(situation.choices.newEnvironment);
    return base;
}

void inspectChosenTools(Situation& situation, const CancelToken& cancel)
{
    const Choices& choices = situation.choices;
    if (!choices.cuda.isEmpty()) {
        situation.chosenToolkit = inspectToolkit(choices.cuda, cancel);
        if (!situation.chosenToolkit)
            throw badInput("nvcc-missing-in-cuda-home/chosen", {{"path", choices.cuda}});
    }
    if (!choices.compiler.isEmpty()) {
        situation.chosenCompiler = inspectCompiler(choices.compiler, cancel);
        if (!situation.chosenCompiler)
            throw badInput(platform::isWindows() ? "msvc-not-found/chosen"
                                                 : "wrong-host-compiler/chosen",
                           {{"path", choices.compiler}});
    }
}

/// What an install needs follows from its plan, so this comes after the verdicts.
Assessment withRoomJudged(Assessment assessment)
{
    const Environment& environment = assessment.situation.environment;
    const qint64 needed = estimateOf(makePlan(assessment)).environmentBytes;
    if (environment.freeDisk >= 0 && environment.freeDisk < needed) {
        assessment.findings << makeFinding("disk-full/environment",
                                           {{"path", environment.prefix},
                                            {"free", sizeText(environment.freeDisk)},
                                            {"needed", sizeText(needed)}});
        for (OpVerdict& op : assessment.ops)
            op.verdict = std::max(op.verdict, Verdict::Fixable);
    }
    return assessment;
}

} // namespace

Assessment assess(const Choices& choices, const CancelToken& cancel)
{
    validate(choices);
    Situation situation{withAbsolutePaths(choices)};
    if (!choices.config.isEmpty())
        situation.configuredOps = opsOfConfig(situation.choices.config);
    if (!choices.wheel.isEmpty())
        situation.wheel = inspectWheel(situation.choices.wheel);
    inspectChosenTools(situation, cancel);
    QString runnablePython;
    if (choices.newEnvironment.isEmpty()) {
        // Starting nvidia-smi and the compilers overlaps with importing torch.
        auto machine = startInParallel([&] { return scanMachine(cancel); });
        situation.environment = probeEnvironment(choices.python, cancel);
        situation.machine = machine.get();
        addToolsOf(situation.environment, situation.machine, cancel);
        runnablePython = situation.environment.python;
    } else {
        runnablePython = foreseeNewEnvironment(situation, cancel).python;
    }
    if (situation.wheel)
        return withRoomJudged(judgeWheel(situation, *situation.wheel));
    if (!choices.source.isEmpty())
        situation.sourceRelease = releaseOfSource(runnablePython, situation.choices.source, cancel);

    const Toolchain toolchain = chooseWorkingToolchain(situation, cancel);
    return withRoomJudged(
        judge(situation, toolchain, probeLibraries(situation, toolchain, cancel)));
}

} // namespace opwright
