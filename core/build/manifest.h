#pragma once

#include "build.h"

#include <QJsonObject>

namespace opwright {

constexpr int manifestFormat = 1;
constexpr QLatin1StringView manifestInWheel("deepspeed/opwright.json");

/// What a wheel's name does not say: its ops, and what they were built for.
QJsonObject manifestOf(const Plan& plan);

/// Has setup.py pack the manifest, and give the wheel a local version that differs between builds,
/// as in 0.20.3+torch2.11.cu130.h1a2b3c4d.
void stampSource(Workshop& workshop);

/// Has setup.py pack one more file, whose name is relative to the source.
void addToWheel(const Workshop& workshop, const QString& name, const QByteArray& content);

} // namespace opwright
