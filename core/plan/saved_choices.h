#pragma once

#include "plan.h"

#include <QJsonObject>

namespace opwright {

/// In the installed DeepSpeed's .dist-info, so that it comes and goes with that DeepSpeed.
constexpr QLatin1StringView savedChoicesName("opwright-choices.json");
constexpr int savedChoicesFormat = 1;

/// What was built, and of how it was built only what the user chose.
QJsonObject choicesToSave(const Plan& plan);
/// `given`, with the saved value for each thing that it leaves open; not the engine.
Choices withSavedChoices(Choices given, const QJsonObject& saved);

} // namespace opwright
