#pragma once

#include <QMap>
#include <QSet>

namespace opwright {

/// Edited copies of installed headers, by the path that an #include gives. The rules are in
/// ops/headers.json.
using HeaderCopies = QMap<QString, QByteArray>;

/// Writes the headers to a folder of their own in `parent`, which starts at `here`. Threads may
/// call it.
QString includeFlagFor(const HeaderCopies& headers, const QString& here, const QString& parent);

/// torch's, without what code made of `words` has no use for.
HeaderCopies slimHeaders(const QStringList& includeDirs, const QSet<QString>& words,
                         bool goesFurthest);

/// Spares the preprocessor what pruning would leave out. Of torch's operators, these have only
/// those that the package's `words` or the libraries' `calls` can name.
HeaderCopies headersBeforePruning(const QStringList& includeDirs, const QSet<QString>& words,
                                  const QSet<QString>& calls);
/// The parts of torch that are slow to compile, and that code made of `words` is unlikely to need.
QStringList heavyNamesUnusedBy(const QSet<QString>& words);

/// Empty if none has them.
QString pybindFolderAmong(const QStringList& includeDirs);
/// All of pybind11's, whose longer functions are only declared, except in sharedPybindSource().
HeaderCopies outlinedPybindHeaders(const QString& folder);
QByteArray sharedPybindSource();

} // namespace opwright
