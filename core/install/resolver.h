#pragma once

#include "core/job/job_context.h"
#include "core/store/scratch.h"
#include "transaction.h"

namespace opwright {

/// Throws the Failure that a tool's output shows. `what` is what it was installing.
void requireSuccess(const ProcessResult& outcome, const QString& what);

/// Packages to put into an environment, with all that they depend on.
struct InstallOrder {
    QStringList words; ///< As pip takes them, with any options.
    bool mayChangeTorch = false;
    QList<Demand> forgone; ///< The user has been told that these will no longer be met.
    Indexes indexes;
};

/// "name==version" of all that it adds or replaces. Asks the package index, and changes nothing.
/// Throws Failure, also where an installed package would lose what it requires.
QStringList resolve(const InstallOrder& order, const Situation& situation, const Context& context,
                    const LineSink& sink = {});

/// Has pip or uv write to `stage`, and to nothing else.
Command stagingCommand(const Situation& situation, const QString& stage,
                       const QStringList& packages, const ScratchFolder& scratch,
                       const Context& context, const Indexes& indexes = {});
inline bool usesUv(const Command& command, const Environment& environment)
{
    return command.program != environment.python;
}

/// Resolves it, and installs what it adds or replaces below the folder that `stage` gives. Returns
/// whether there was anything. Throws Failure.
bool stageOrder(const InstallOrder& order, const Situation& situation,
                const std::function<QString()>& stage, JobContext& context);
/// Resolves it, and swaps the result in. Throws Failure.
void installOrder(const InstallOrder& order, const Situation& situation, Transaction& transaction,
                  JobContext& context);

} // namespace opwright
