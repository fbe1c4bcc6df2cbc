#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace opwright {

/// The translation context of everything that is not a widget.
class Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

/// Text from a data file. It is translated each time, so that it follows a change of language.
struct DataText {
    const char* context = "";
    QString source;

    QString text() const { return QCoreApplication::translate(context, source.toUtf8()); }
};

/// "2 min 5 s"
QString durationText(qint64 seconds);
/// "1.5 GiB"
QString sizeText(qint64 bytes);
/// Hides the names, passwords and tokens in its URLs.
QString withoutCredentials(QString text);
QString lastLine(const QString& output);
/// The files that a compiler's -MD output names as read.
QStringList prerequisitesIn(const QString& rule);
/// The first group of the first match, or an empty string.
QString captured(const QString& text, const QString& pattern);

} // namespace opwright
