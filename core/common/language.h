#pragma once

#include <QMap>
#include <QString>
#include <QStringList>

namespace opwright {

/// Each language's own name, by its code.
QMap<QString, QString> languages();

/// Translates all text that is made from now on. An empty `code` follows the system.
void useLanguage(const QString& code);
/// OPWRIGHT_LANGUAGE, or else the saved choice.
QString preferredLanguage();

/// What Text::tr gives for `source` in each language.
QStringList inEveryLanguage(const char* source);

} // namespace opwright
