#pragma once

#include <QMap>
#include <QSet>

namespace opwright {

/// Edited copies of installed headers, by the path that an #include gives. The rules are in
/// ops/headers.json.
using HeaderCopies = QMap<QString, QByteArray>;

/// torch's, without what code made of `words` has no use for.
HeaderCopies slimHeaders(const QStringList& includeDirs, const QSet<QString>& words,
                         bool forKnownSources);

/// Empty if none has them.
QString pybindFolderAmong(const QStringList& includeDirs);
/// All of pybind11's, whose longer functions are only declared, except in sharedPybindSource().
HeaderCopies outlinedPybindHeaders(const QString& folder);
QByteArray sharedPybindSource();

} // namespace opwright
