#pragma once

#include <QRegularExpression>

namespace opwright {

/// "1.5 GiB"
QString sizeText(qint64 bytes);
bool isAscii(const QString& text);
/// Removes colours and all else that could steer a terminal. Tabs and line feeds stay.
QString withoutControlCodes(QString text);
/// Hides the names, passwords and tokens in its URLs.
QString withoutCredentials(QString text);
/// An address that still leads to the same place, but for a login.
QString withoutLogin(QString address);

/// The files that a compiler's -MD output names as read.
QStringList prerequisitesIn(const QString& rule);
/// The first group of the first match, or an empty string.
QString captured(const QString& text, const QString& pattern);
/// The first group of every match.
QStringList allCaptured(const QString& text, const QString& pattern);
/// In one pass, so that no replacement is searched again.
QString replaced(const QString& text, const QRegularExpression& pattern,
                 const std::function<QString(const QRegularExpressionMatch&)>& replacementOf);

} // namespace opwright
