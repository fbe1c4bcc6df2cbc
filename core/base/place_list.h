#pragma once

#include <QRegularExpression>

namespace opwright {

/// People type several folders or addresses with a semicolon between them.
inline QStringList placesIn(const QString& text)
{
    return text.trimmed().split(QRegularExpression(R"(\s*;\s*)"), Qt::SkipEmptyParts);
}

} // namespace opwright
