#pragma once

#include "core/model/assessment.h"

namespace opwright {

/// Obeys what the user chose, picks the rest to suit it, and judges the result.
Toolchain chooseToolchain(const Situation& situation);
/// Without a toolchain, only the rules that hold for any toolchain match it.
Combination combinationOf(const Situation& situation);
Combination combinationOf(const Situation& situation, const Toolchain& toolchain);
/// The architectures of the machine's GPUs, without an old display card that torch or the toolkit
/// has dropped. Empty if that leaves none.
QStringList usableArchitectures(const Situation& situation, const Toolchain& toolchain);

} // namespace opwright
