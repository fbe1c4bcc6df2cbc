#pragma once

#include "core/common/storage.h"
#include "core/job/context.h"
#include "core/plan/plan.h"
#include "transaction.h"

namespace opwright {

// Each of these changes the user's environment as the plan's review says, and throws Failure.

/// Makes the venv and installs torch. Leaves no half-made environment behind, unless it is killed.
void createEnvironment(const Plan& plan, JobContext& context);
void installRequirements(const Plan& plan, Transaction& transaction, JobContext& context);
void installWheel(const Plan& plan, const QString& wheel, Transaction& transaction,
                  JobContext& context);

/// Whether a killed run left this folder half made; the next one starts it again.
bool isHalfMadeEnvironment(const QString& folder);
/// "name==version" of all that the plan's requirements add or replace; nothing if pip is too old to
/// say. Asks the package index, and changes nothing. Throws Failure.
std::optional<QStringList> resolveRequirements(const Plan& plan, const CancelToken& cancel,
                                               const LineSink& sink = {});

/// pip's install, or uv's where the environment has no pip. It runs in `scratch`, so that no module
/// or settings file in the user's folder is picked up.
Command pipCommand(const Machine& machine, const Environment& environment,
                   const QStringList& arguments, const ScratchFolder& scratch);
/// The arguments that keep such a command from replacing the user's torch.
QStringList torchConstraint(const Environment& environment, const ScratchFolder& scratch);

/// For pip commands that work on local files: none of the user's pip settings apply.
Variables withoutPipSettings(Variables variables);

} // namespace opwright
