#pragma once

#include "preprocessing.h"

#include <QSet>

namespace opwright {

/// One source to prune. Its paths are spelled as the compiler spells them.
struct PruningOrder {
    QStringList command; ///< The compiler with its flags.
    QString source;
    QString output;
    Command place;
    QSet<QString> words;     ///< Of the package's own code.
    QString ownFolder;       ///< The copy of the package.
    QString copiesFolder;    ///< Its folders have edited copies of the libraries' headers.
    QStringList includeDirs; ///< Those that the flags name.
    QStringList libraries;   ///< Only what is certain to be a library's may be pruned.
    bool goesFurthest = false;
    bool trimsHeaders = false; ///< By the rules in "beforePruning".
};

struct PrunedSource {
    ProcessResult outcome;
    QString rule; ///< The headers that a compile of the whole source would have listed.
};

/// Preprocesses the source, and writes what the package's code can reach of it. Threads may call
/// it.
PrunedSource writePrunedSource(const PruningOrder& order, const Step::Waiting& whileWaiting);

/// The flags that compile a pruned source, which already holds the headers that flags force.
QStringList flagsForPruned(const QStringList& flags, bool isCuda);
/// Warnings about upstream's code cost time and would bury the errors.
QStringList quietFlags(bool isCuda);

} // namespace opwright
