#pragma once

#include "core/model/assessment.h"

namespace opwright {

void chooseAccelerator(const Situation& situation, Toolchain& toolchain);
void chooseArchitectures(const Situation& situation, Toolchain& toolchain);
void chooseCpuLevel(const Situation& situation, Toolchain& toolchain);
/// The chosen names. Those of an earlier build follow a change of accelerator.
QStringList opsForAccelerator(const Situation& situation, const Toolchain& toolchain);

} // namespace opwright
