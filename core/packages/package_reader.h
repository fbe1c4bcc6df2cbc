#pragma once

#include "core/model/package.h"

namespace opwright {

/// Adds the limits, requirements and corrections of a releases.json or a recipe.
void readReleases(const QJsonValue& json, Package& package);

} // namespace opwright
