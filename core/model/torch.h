#pragma once

#include <QMap>
#include <QStringList>

namespace opwright {

struct TorchBuild {
    QString version;
    QString cuda; ///< Empty for a build without CUDA.
    QString hip;
    bool isForIntelGpus = false;
    QString commit;
    QString directory;
    QStringList includeDirs; ///< As torch gives them to a build. conda's are outside the package.
    QStringList libraryDirs;
    QString headerRoot; ///< The folder that has torch/extension.h, or that should have it.
    bool cxx11Abi = true;
    bool hasHeaders = true;
    QStringList architectures; ///< What torch's own kernels are for, as in "8.0" and "9.0+PTX".
    QString buildHelpersError; ///< Set when torch.utils.cpp_extension does not import.
    QMap<QString, int> newestCompilers; ///< The major versions it accepts, by "gcc 12.4" (CUDA's).
    bool locksWithFile = true; ///< A just-in-time build waits for as long as its lock file exists.
    /// Where a torch that is yet to be installed comes from, if not the user's index.
    QString index;

    /// Where torch looks in the wrong place, the folders that a build must be given as well.
    QStringList unlistedIncludeDirs() const
    {
        if (!hasHeaders || headerRoot.isEmpty() || includeDirs.contains(headerRoot))
            return {};
        return {headerRoot, headerRoot + "/torch/csrc/api/include"};
    }
};

} // namespace opwright
