#pragma once

#include "requirements_files.h"

namespace opwright {

/// What conda's environment.yml holds.
struct EnvironmentFile {
    CondaWishes conda;
    QList<PlacedLine> pipLines;
};

/// The project's environment.yml, under either of its usual endings; empty if it has none.
QString environmentFileIn(const QString& folder);

/// Throws Failure.
EnvironmentFile readEnvironmentFile(const QString& path);

/// One of conda's specs as pip would write it. torch has pip's name, and all else conda's.
Requirement requirementOfSpec(const QString& spec);

} // namespace opwright
