#pragma once

#include "core/model/request.h"

namespace opwright::gui {

/// The packages' variables as one line. One that not all of them have is written with its
/// package's name.
QString settingsText(const QList<Wanted>& packages);
QMap<QString, QString> settingsIn(const QString& text);

} // namespace opwright::gui
