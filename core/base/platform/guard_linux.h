#pragma once

#include "platform.h"

#include <sys/types.h>

/// A small process that outlives this one just long enough to kill the sessions of its children.
/// It is what ends them after a SIGKILL, when no code of ours can run.
namespace opwright::platform::guard {

/// A session's id to watch it, or its negative to forget it. The first call starts the guard.
void tell(pid_t session);

} // namespace opwright::platform::guard
