#pragma once

#include "core/model/fix.h"
#include "core/model/plan.h"
#include "core/runtime/tables.h"

namespace opwright {

/// Throws Failure for a value that no machine could accept.
void validate(const Choices& choices, const Package& package);
/// "H100 sm_86,8.6" gives {"8.6", "9.0"}, and "native" those of `gpus`. Throws Failure, which names
/// `variable` if there is one.
QStringList parseArchitectures(const QString& text, const QString& variable = {},
                               const QList<Gpu>& gpus = {});

// From a situation to a plan

/// Obeys what the user chose, picks the rest to suit it, and judges the result.
Toolchain chooseToolchain(const Situation& situation);

Combination combinationOf(const Environment& environment, const Toolchain& toolchain);

Assessment judge(const Situation& situation, const Toolchain& toolchain, const LibraryGaps& gaps);

/// In place of `judge`, where a wheel is installed that was built earlier. It asks for no compiler.
Assessment judgeWheel(const Situation& situation, const WheelContents& wheel);

Plan makePlan(const Assessment& assessment);

/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources, qint64 knownPerJob = 0);
/// For one more Python with torch, beside all the jobs.
bool hasMemoryToSpare(const Plan& plan);
/// Fewer, if those that are running have nearly used the memory up.
int jobsAfterWatching(int jobs, qint64 freeAtStart, qint64 freeNow);

/// What installed packages require, and will no longer have after it.
QList<Demand> demandsBrokenByPlan(const Situation& situation, const Toolchain& toolchain,
                                  const QList<Requirement>& missing);
/// Why these packages, or any, cannot be put into the environment.
Findings installProblem(const Situation& situation, const QStringList& names);

// Parts of `makePlan`.
Phrases changesOf(const Plan& plan);
Estimate estimateOf(const Plan& plan);

// New environments

/// The newest torch that this Python, the driver and the GPUs can run. One that an installed
/// toolkit can compile for comes first.
std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine,
                                      const QString& limits = {});
/// The same within what the project allows, or else the very one that it names. Nothing either if
/// it does not allow that Python.
std::optional<TorchOffer> chooseTorchFor(const Project& project, const Version& python,
                                         const Machine& machine);

/// What a venv made from `base` in `folder` will look like once it has this torch.
Environment predictEnvironment(const Environment& base, const QString& folder,
                               const TorchOffer& torch);

// Fixes

/// Those of its cause that its facts allow, the best first. One that names a fact which is not
/// known is left out.
QList<Fix> fixesOf(const Finding& finding);
/// The findings' applicable fixes in their order, each once.
QList<Offer> offersOf(const Findings& findings);
/// Lets an op's errors be met by leaving the op out, as a last resort.
void offerToDrop(Findings& findingsOfOp);

// The facts that turn a cause's general fixes into this user's commands and remedies.

/// For a check of Opwright's own, and for what goes wrong in a job.
Facts surroundingsOf(const Situation& situation, const Toolchain& toolchain);
Facts surroundingsOfJob(Plan plan);
/// The part of them that names an extension.
Facts factsOfPackage(const Package& package, const QString& shell);

/// For a log from elsewhere. `here` has the environment that it came from, if the user named one;
/// otherwise the log's own facts go before this machine's.
Facts surroundingsOfLog(const Facts& ofLog, const Situation& here);

/// A log's findings, as the environment that it came from confirms, narrows or rules them out.
Findings checkedAgainst(const Findings& ofLog, const Situation& here);

// Saved choices

/// What was built, and of how it was built only what the user chose.
QJsonObject choicesToSave(const Plan& plan);
/// The project's saved choices, with the part of the plan's that holds on a colleague's machine
/// too.
QJsonObject choicesToShare(const Plan& plan, const Project& project, const WheelPin& pin);
/// The folder or git address that the project's choices build the package from; empty if none.
QString sharedSourceOf(const Project& project);
/// `given`, with the saved value for each thing that it leaves open; not the engine.
Choices withSavedChoices(Choices given, const QJsonObject& saved, const Package& package);
/// Likewise with the project's. It takes no compiler, toolkit or launcher from them.
Choices withSharedChoices(const Choices& given, const Project& project, const Package& package);

// Pins

WheelPin pinOf(const QString& wheel, const QString& checksum, const Situation& situation);
/// The other packages whose pinned wheels, for this system and Python, are for another torch.
QStringList pinnedForOtherTorch(const Plan& plan, const Project& project, const WheelPin& pin);
/// All that a pin writes or removes in `project`, but for the wheel itself and the lock file.
/// Throws Failure.
QList<FileChange> editsOfPin(const Plan& plan, const Project& project, const WheelPin& pin);

} // namespace opwright
