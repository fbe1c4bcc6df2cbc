#pragma once

#include <QByteArrayView>

#include <functional>

namespace opwright {

/// A name that a library offers to others, or needs from them.
struct Symbol {
    QByteArrayView name;
    bool isDefined = false;
    QByteArrayView library; ///< Only a Windows library says where it expects a name.
};

/// Reads an ELF or a Windows library; other bytes have none. A weak name is not needed, and is left
/// out unless it is defined.
void forEachSymbol(QByteArrayView content, const std::function<void(const Symbol&)>& see);
/// The names of an ELF library's libraries, versions and symbols, each ending in a zero. Reading
/// them spares reading the rest.
QByteArrayView dynamicNamesIn(QByteArrayView content);

} // namespace opwright
