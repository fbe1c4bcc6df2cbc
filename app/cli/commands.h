#pragma once

#include "arguments.h"
#include "console.h"
#include "core/diagnosis/failure.h"

namespace opwright::cli {

/// Throws Failure or Cancelled for what ends a command before its job starts.
Status runCommand(Invocation invocation, Console& console, const CancelToken& cancel);

} // namespace opwright::cli
