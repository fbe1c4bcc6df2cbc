#pragma once

#include "core/base/version.h"
#include "core/model/names.h"

namespace opwright {

/// The cause's entry in resources/causes.
QJsonValue dataOf(Cause cause);
/// The folders of ops/ that hold a recipe with Python of its own.
QStringList recipeFolders();
/// A table of resources/toolchains.json.
QJsonValue toolchainTable(const QString& name);

/// An entry of ops/portable/compiler.json. "system" is the part for this one.
QJsonValue portableTable(const QString& name);

/// A torch release, as its default wheel for Linux is built.
struct TorchOffer {
    QString version;
    Version cuda;
    VersionRange python;
    VersionRange gpus;
    QString index; ///< Empty if the release is on the user's own index.
    Version glibc; ///< The oldest that its wheels run on.
    Version glibcOnArm;
    bool hasCudaOnArm = false;
};

/// Newest first.
QList<TorchOffer> torchOffers();
/// The oldest major version of gcc or clang that this torch's headers accept.
int oldestCompiler(const Version& torch, const QString& family);
/// Null if unknown.
Version oldestDriver(const Version& cuda);

} // namespace opwright
