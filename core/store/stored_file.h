#pragma once

#include <QJsonObject>

namespace opwright {

/// Throws Failure if it is damaged, or newer than `format`. `name` is what the message calls it.
QJsonObject parseStored(const QByteArray& content, int format, const QString& name);
/// Parses a stored file. Empty if there is none.
QJsonObject readStored(const QString& path, int format);
/// Throws Failure.
void writeStored(const QString& path, int format, QJsonObject content);

} // namespace opwright
