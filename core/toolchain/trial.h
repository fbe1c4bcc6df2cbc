#pragma once

#include "core/base/host.h"
#include "core/model/assessment.h"

namespace opwright {

/// Why nvcc cannot build a small file with the compiler. A pass is remembered until one of the
/// programs or headers that it used changes.
Findings tryNvcc(const Situation& situation, const Toolchain& toolchain, const Context& context);
/// The versions of libstdc++ that a program or library asks the loader for.
QStringList cxxVersionsOf(const QString& binary);
/// The first of `needed` that the libstdc++ which this Python loads does not have.
QString missingCxxVersion(const Environment& environment, const QStringList& needed);

} // namespace opwright
