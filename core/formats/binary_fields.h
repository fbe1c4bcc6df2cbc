#pragma once

#include <QByteArrayView>
#include <QtEndian>

namespace opwright {

/// 0 past the end.
template <typename Number>
quint64 numberAt(QByteArrayView content, quint64 offset)
{
    const auto size = static_cast<quint64>(content.size());
    return offset > size || size - offset < sizeof(Number)
               ? 0
               : qFromLittleEndian<Number>(content.data() + offset);
}

/// As much of that range as there is.
inline QByteArrayView bytesAt(QByteArrayView content, quint64 offset, quint64 length)
{
    const auto size = static_cast<quint64>(content.size());
    const quint64 start = std::min(offset, size);
    return content.sliced(static_cast<qsizetype>(start),
                          static_cast<qsizetype>(std::min(length, size - start)));
}

} // namespace opwright
