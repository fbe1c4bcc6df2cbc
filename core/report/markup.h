#pragma once

#include <QJsonObject>

namespace opwright {

/// One page that loads nothing and runs nothing.
QString htmlOf(const QJsonObject& report);
/// As GitHub and GitLab read it.
QString markdownOf(const QJsonObject& report);

} // namespace opwright
