#pragma once

#include <QByteArrayView>
#include <QStringList>

namespace opwright {

/// What the bytes of a compiled module say about it.
struct ModuleFacts {
    bool usesTorch = false;
    bool needsSameTorch = false; ///< The module goes beyond torch's stable interface.
    QString cuda;                ///< The major version of the runtime that it loads.
    QStringList architectures;   ///< What the kernels are for, as in "8.0", "9.0a" and "12.0+PTX".
    QStringList libraries;       ///< The shared ones that an ELF library names.
};

/// Reads an ELF or a Windows library; any other bytes use no torch. A library that uses none is
/// passed over, as it can be large, unless `inAnyCase`.
ModuleFacts inspectModule(QByteArrayView content, bool inAnyCase = false);
ModuleFacts inspectModuleFile(const QString& path, bool inAnyCase = false);

bool isModulePath(const QString& path);
/// "a/_C.abi3.so" gives "a._C".
QString moduleNameOf(const QString& path);
/// "2.5" for a version such as 1.0+cu12torch2.5, 1.0+pt25cu124 or 1.0+torch250cu124, and "2.11 or
/// 2.1" where its digits can mean both. If it names none, the one that the text of its METADATA
/// requires, or else empty.
QString torchOfBuild(const QString& version, const QString& metadata = {});

} // namespace opwright
