#pragma once

#include "core/model/fix.h"
#include "core/model/plan.h"
#include "core/runtime/tables.h"

namespace opwright {

/// Throws Failure for a value that no machine could accept.
void validate(const Choices& choices, const Package& package);
/// "9.0 8.6,8.6" gives {"8.6", "9.0"}. Throws Failure.
QStringList parseArchitectures(const QString& text);

// From a situation to a plan

/// Obeys what the user chose, picks the rest to suit it, and judges the result.
Toolchain chooseToolchain(const Situation& situation);

Combination combinationOf(const Environment& environment, const Toolchain& toolchain);

Assessment judge(const Situation& situation, const Toolchain& toolchain, const LibraryGaps& gaps);

/// In place of `judge`, where a wheel is installed that was built earlier. It asks for no compiler.
Assessment judgeWheel(const Situation& situation, const WheelContents& wheel);

Plan makePlan(const Assessment& assessment);

/// As many compilers as there are cores, if memory allows.
int jobsFor(const platform::Resources& resources);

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
std::optional<TorchOffer> chooseTorch(const Version& python, const Machine& machine);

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

/// For a log from elsewhere. `here` has the environment that it came from, if the user named one;
/// otherwise the log's own facts go before this machine's.
Facts surroundingsOfLog(const Facts& ofLog, const Situation& here);

/// A log's findings, as the environment that it came from confirms, narrows or rules them out.
Findings checkedAgainst(const Findings& ofLog, const Situation& here);

// Saved choices

/// In the installed package's .dist-info, so that it comes and goes with it.
constexpr QLatin1StringView savedChoicesName("opwright-choices.json");
constexpr int savedChoicesFormat = 1;

/// What was built, and of how it was built only what the user chose.
QJsonObject choicesToSave(const Plan& plan);
/// `given`, with the saved value for each thing that it leaves open; not the engine.
Choices withSavedChoices(Choices given, const QJsonObject& saved, const Package& package);

} // namespace opwright
