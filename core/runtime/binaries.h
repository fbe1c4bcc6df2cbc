#pragma once

#include <QByteArrayView>
#include <QStringList>

namespace opwright {

/// What the bytes of a compiled module say about it.
struct ModuleFacts {
    bool usesTorch = false;
    bool needsSameTorch = false; ///< It goes beyond torch's stable interface.
    QString cuda;                ///< The major version of the runtime that it loads.
    QStringList architectures;   ///< Of its kernels, as in "8.0" and "9.0+PTX".
};

/// Of an ELF or a Windows library. Any other bytes use no torch.
ModuleFacts inspectModule(QByteArrayView content);
ModuleFacts inspectModuleFile(const QString& path);

bool isModulePath(const QString& path);
/// "a/_C.abi3.so" gives "a._C".
QString moduleNameOf(const QString& path);
/// "2.5" for a version such as 1.0+cu12torch2.5 or 1.0+pt25cu124; empty if it names none.
QString torchNamedIn(const QString& version);

} // namespace opwright
