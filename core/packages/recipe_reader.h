#pragma once

#include "core/model/recipe.h"

namespace opwright {

/// Adds what the JSON says to the recipe. Lists and variables add to those that it has.
void readRecipe(const QJsonValue& json, Recipe& recipe);

} // namespace opwright
