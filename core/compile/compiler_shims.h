#pragma once

#include "wheel_build.h"

namespace opwright {

/// Stand between a package's own build and the compilers, so that what Opwright does not compile
/// itself keeps to the CPU level too, and gets the user's folder in place of the copy's. They are
/// for code that Opwright does not know, and not for Windows. With the fast engine they also take
/// shortcuts. See compiler_shim.py and quick_compile.h.
class CompilerShims {
public:
    explicit CompilerShims(const WheelBuild& build);

    /// `variables` with the shims in the compilers' place.
    Variables leadingHere(Variables variables) const;
    /// The compiler that a word of a recorded command stands for, or else the word.
    QString resolved(const QString& word) const { return m_compilers.value(word, word); }
    /// The flags for the processor that the compiles have had, each set of them once.
    QList<QStringList> processorFlags() const;
    /// Puts into the log those that compiles have taken since the last call.
    void recordShortcuts(JobContext& context) const;

private:
    QString placeLauncher(const WheelBuild& build);

    QString m_folder;
    QMap<QString, QString> m_compilers; ///< By their shims' names.
    QMap<QString, QString> m_variables;
    QMap<QString, QString> m_forNvcc; ///< The variables by which CMake and torch take a launcher.
};

} // namespace opwright
