#pragma once

#include "scheduler.h"

namespace opwright {

/// All that a compiler reads for one source.
struct Preprocessed {
    ProcessResult outcome; ///< Of the first run that failed. The rest is then empty.
    /// nvcc reads a source for each GPU architecture and then for the host. Each of those readings
    /// is in a branch of one #if.
    QByteArray text;
    qsizetype deviceEnd = 0; ///< Where the host's reading starts.
    QString rule;            ///< The headers, as make lists them.
};

/// `command` is a compiler with its flags. `scratch` starts the names of the files that this makes
/// and removes again. Throws what `whileWaiting` does.
Preprocessed preprocessed(const QStringList& command, const QString& source, const QString& scratch,
                          const Command& place, const Step::Waiting& whileWaiting);

} // namespace opwright
