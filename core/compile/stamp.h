#pragma once

#include "compile.h"

namespace opwright {

/// Gives the wheel that the build has left in dist/ its manifest, its proof and a local version
/// that differs between builds. Returns the new wheel; empty if the build has left none. Throws
/// Failure.
QString stampWheel(Workshop& workshop);
/// What a wheel's name does not say: its ops, and what they were built for.
QJsonObject manifestOf(const PackagePlan& plan);
/// As in torch2.11.cu130.h1a2b3c4d.
QString localVersionOf(const PackagePlan& plan, const QString& hash);

} // namespace opwright
