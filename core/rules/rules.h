#pragma once

#include "core/model/file_change.h"
#include "core/model/fix.h"
#include "core/model/plan.h"
#include "core/runtime/tables.h"

namespace opwright {

/// "H100 sm_86,8.6" gives {"8.6", "9.0"}, and "native" those of `gpus`. Throws Failure, which names
/// `variable` if there is one.
QStringList parseArchitectures(const QString& text, const QString& variable = {},
                               const QList<Gpu>& gpus = {});

// From a situation to a plan

/// Obeys what the user chose, picks the rest to suit it, and judges the result.
Toolchain chooseToolchain(const Situation& situation);

/// Without a toolchain, only the rules that hold for any toolchain match it.
Combination combinationOf(const Situation& situation);
Combination combinationOf(const Situation& situation, const Toolchain& toolchain);

/// A wheel that was built earlier asks for no compiler, and `toolchain` is then only what it was
/// built for.
PackageAssessment judge(const Situation& situation, const Toolchain& toolchain,
                        const LibraryGaps& gaps);
/// Adds what only a plan can show: whether the disk has room, and whether the build is long.
void judgeEffort(Assessment& assessment);
Plan makePlan(const Assessment& assessment);

/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources, qint64 knownPerJob = 0);
/// For one more Python with torch, beside all the jobs.
bool hasMemoryToSpare(const PackagePlan& plan);
/// Fewer, if those that are running have nearly used the memory up.
int jobsAfterWatching(int jobs, qint64 freeAtStart, qint64 freeNow);

/// What installed packages require, and will no longer have after it.
QList<Demand> demandsBrokenByPlan(const Situation& situation, const QList<Requirement>& missing);
/// Why these packages, or any, cannot be put into the environment.
Findings installProblem(const Situation& situation, const QStringList& names);

// Parts of `makePlan`.
Phrases changesOf(const Plan& plan);
Estimate estimateOf(const Plan& plan);
/// For one package alone on the machine.
int secondsToCompile(const PackagePlan& plan);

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
/// The best fix of each error, among the fixes that need no administrator, leave out no op and
/// break no package.
QList<Offer> recommendedOffers(const Findings& findings);
/// Lets an op's errors be met by leaving the op out, as a last resort.
void offerToDrop(Findings& findingsOfOp);

// The facts that turn a cause's general fixes into this user's commands and remedies.

/// For a check of Opwright's own, and for what goes wrong in a job.
Facts surroundingsOf(const Situation& situation, const Toolchain& toolchain);
Facts surroundingsOfJob(PackagePlan plan);

/// For a log from elsewhere. `here` has the environment that it came from, if the user named one;
/// otherwise the log's own facts go before this machine's.
Facts surroundingsOfLog(const Facts& ofLog, const Situation& here);

/// A log's findings, as the environment that it came from confirms, narrows or rules them out.
Findings checkedAgainst(const Findings& ofLog, const Situation& here);

// Pins

/// The project's manifest with the wheel in it. Throws Failure.
QByteArray manifestWith(const WheelPin& pin, const Project& project);
WheelPin pinOf(const QString& wheel, const QString& checksum, const Situation& situation);
/// The other packages whose pinned wheels, for this system and Python, are for another torch.
QStringList pinnedForOtherTorch(const PackagePlan& plan, const Project& project,
                                const WheelPin& pin);
/// All that a pin writes or removes in `project`, but for the wheel itself and the lock file.
/// Throws Failure.
QList<FileChange> editsOfPin(const PackagePlan& plan, const Project& project, const WheelPin& pin);

} // namespace opwright
