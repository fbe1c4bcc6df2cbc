#pragma once

#include "core/model/situation.h"

namespace opwright {

/// Whether the recipe picks its ops by sizes that a model's configuration gives.
bool choosesBySize(const Catalog& catalog);
bool hasSoundSizeRules(const Catalog& catalog);
/// Whether the path is a Hugging Face model's config.json, or the folder with it.
bool describesModel(const QString& path);
/// For each size in the file or in its sections, the smallest op that serves it. Throws Failure.
Configuration readModelConfig(const QString& path, const Package& package);

} // namespace opwright
