#pragma once

#include "core/base/variables.h"
#include "core/model/releases.h"

namespace opwright {

/// One option of a compiler with its value, or one other word.
struct Flag {
    QStringList words; ///< As they were written.
    QString name;      ///< All of the word, unless it is an option that is known to take a value.
    QString value;
};

/// So that the value of an option, as in "-Xcompiler -g", is never taken for an option.
QList<Flag> parseFlags(const QStringList& words);
QStringList wordsOf(const QList<Flag>& flags);

/// The folders that `flags` adds to the include path.
QStringList includeDirsIn(const QStringList& flags);
/// The include folders as absolute paths, for a command that runs in `folder`.
QStringList includeDirsAt(const QString& folder, const QStringList& flags);
/// The `folders` that are in none of the `trees`.
QStringList foldersOutside(const QStringList& trees, const QStringList& folders);
bool addsIncludeDir(const Flag& flag);
bool addsDebugInfo(const Flag& flag);
/// The headers that `flags` has the compiler read before the source.
QStringList forcedHeadersIn(const QStringList& flags);
bool forcesHeader(const Flag& flag);
/// Whether the flags have the compiler read a file that it will not list, such as one with more
/// flags.
bool readUnlistedFiles(const QStringList& flags);

/// With the flags that nvcc would take from two variables by itself.
QStringList withNvccVariables(const QStringList& flags, const Variables& variables);
Variables withoutNvccVariables(Variables variables);

/// With the correction's replacements and additions.
QStringList corrected(QStringList flags, const Correction& correction, bool isCuda);

} // namespace opwright
