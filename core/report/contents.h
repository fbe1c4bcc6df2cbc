#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"

#include <QJsonArray>

namespace opwright {

// The parts of a report's data that are read from the machine.

/// Whole lines only, so that no secret is cut into a form that redaction misses.
QString bothEndsOf(const QString& path);
QJsonObject reportedMachine(const Machine& machine, const Host& host);
/// The machine at a glance, as it stands to that torch.
QJsonArray reportedOverview(const Machine& machine, const std::optional<TorchBuild>& torch);
QJsonObject reportedEnvironment(const Situation& situation, const Context& context);
/// The lines around its first error, or else its last ones.
QJsonObject reportedError(const QString& name, const QString& text, const Findings& findings);
QJsonValue reportedConfiguration(const QString& file);

} // namespace opwright
