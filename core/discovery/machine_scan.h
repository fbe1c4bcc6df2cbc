#pragma once

#include "core/base/host.h"
#include "core/model/environment.h"
#include "core/model/inventory.h"

namespace opwright {

/// Everything but the interpreters and what is installed in their environments.
Machine scanMachine(const Context& context);
/// Adds the toolkits and compilers that conda or pip put in the environment.
void addToolsOf(const Environment& environment, Machine& machine, const Context& context);
/// Adds the toolkits of a scan's environments, but none from a project, whose programs are not to
/// be run.
void addToolkitsOf(const QList<Interpreter>& interpreters, Machine& machine,
                   const Context& context);

} // namespace opwright
