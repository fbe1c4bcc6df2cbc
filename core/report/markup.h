#pragma once

#include <QJsonObject>

namespace opwright {

/// One page that loads nothing and runs nothing. It ends with the data, folded but in plain sight.
QString htmlOf(const QJsonObject& report);
/// The JSON that such a page has; empty if it has none.
QByteArray dataInHtml(const QByteArray& page);
/// As GitHub and GitLab read it.
QString markdownOf(const QJsonObject& report);

} // namespace opwright
