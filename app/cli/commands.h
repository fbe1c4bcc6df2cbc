#pragma once

#include "core/engine/engine.h"
#include "terminal_user.h"

namespace opwright::cli {

/// One command as it runs. Its functions throw for what ends it before its job starts.
struct Run {
    Invocation invocation;
    const Engine& engine;
    Console& console;

    TerminalUser user{invocation, console};
    bool namesOps = !invocation.request.first().ops.isEmpty(); ///< Before a project has a say.
};

Status runCommand(Run run);

/// The wizard's five steps, for a machine without a display. Without a terminal it takes each
/// default, and stops at the review unless that is accepted already.
Status runGuide(Run& run);
/// Shows the review, gets consent, and builds or installs, with fixes where they are wanted.
Status reviewAndRun(Assessment assessment, Run& run);
/// Says what is in the way of a job.
Status refuse(const Assessment& assessment, Console& console);
/// The result stands between `headline` and `moreText`. `moreJson` goes into the answer too.
Status conclude(const JobResult& result, Console& console, const QString& headline,
                const QString& moreText = {}, const QJsonObject& moreJson = {});
/// Gives the request the environment of its project, or else the default one.
void chooseTarget(Run& run);

Status runCheck(Run& run);
Status runVerify(Run& run);
Status runSetup(Run& run);
Status runUnpin(Run& run);
/// Ends this program with the command's own status.
Status runUsersCommand(Run& run);
Status printVariables(Run& run);
Status runRollback(Run& run);
Status runHistory(Run& run);
/// Writes or previews a setup report, or compares two.
Status runReport(Run& run);

} // namespace opwright::cli
