#pragma once

#include "core/compile/wheel_build.h"

namespace opwright {

/// What shapes an object besides its command and sources: compilers, Python, torch, processor.
struct BuildIdentity {
    QString cxx;
    QString python;
    QString torch;
    QString cuda;
    QString processor;
    QStringList includeDirs; ///< The folders that the compiler searches by itself.
    QStringList libraryDirs;
};

/// Asks the compilers afresh: an upgrade behind a wrapper script leaves no other trace.
BuildIdentity identityOf(const WheelBuild& build);
/// Changes when the libraries that this link command finds would give another module. Nothing if
/// the command has a word that can make the linker read other files.
std::optional<QStringList> librariesOf(const QStringList& link, const BuildIdentity& identity);
/// The include folders that are no part of the source, and are too large to scan.
QStringList trustedIncludeDirs(const PackagePlan& plan);
/// Those, and the other names by which the compilers reach them.
QStringList libraryHeaderDirs(const PackagePlan& plan);
/// With these, ptxas assembles several of a file's kernels at once. nvcc's own --split-compile
/// would use more cores, but changes the kernels' machine code.
QStringList flagsForParallelPtxas(const WheelBuild& build);

} // namespace opwright
