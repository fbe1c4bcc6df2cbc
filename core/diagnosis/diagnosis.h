#pragma once

#include "core/base/child_process.h"
#include "core/model/results.h"

#include <optional>

namespace opwright {

/// Reads `log` to its end. Throws Failure if it is not text; `name` is what that calls it.
Diagnosis diagnose(QIODevice& log, const Phrase& name, const Package& package,
                   const CancelToken& cancel);

/// The errors in a tool's output whose causes are known.
Findings recognise(const QString& output, const Package& package);
/// What best says why a tool failed: its first error, or else its last line, or how it ended.
Phrase firstError(const ProcessResult& tool);

/// The known errors of a tool that failed, or else `otherwise` with its first error as the detail.
/// All gain the facts of `otherwise`.
Findings explainFailure(const ProcessResult& tool, Finding otherwise, const Package& package);
template <Fact... given>
Findings explainFailure(const ProcessResult& tool, CauseWith<Fact::Detail, given...> otherwise,
                        const Known<given...>& facts, const Package& package)
{
    return explainFailure(tool, findingFromData(otherwise.cause, facts), package);
}

/// Numbers the findings' lines as they stand in this file; 0 for those that it does not have.
void pointIntoLog(Findings& findings, const QString& logFile);

/// An error of gcc, clang, nvcc or cl, whose path is the group "file".
QRegularExpressionMatch matchCompilerError(const QString& line);
/// Such an error as "FILE:LINE:COLUMN: error: TEXT", which IDE consoles make
/// clickable. Nothing for any other line.
std::optional<QString> clickableError(const QString& line);

} // namespace opwright
