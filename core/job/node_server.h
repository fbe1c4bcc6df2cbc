#pragma once

#include "core/base/cancel.h"

#include <QStringList>

namespace opwright {

/// If these are the arguments with which srun starts Opwright on a node, this runs the commands
/// that come on standard input. When that ends or falls silent, it stops them and ends the program.
void serveAsNodeIfAsked(const QStringList& arguments, const CancelToken& cancel);

} // namespace opwright
