#pragma once

#include <QByteArray>

namespace opwright {

/// The content of one file in a tar archive that bzip2 has compressed. Empty if it is not there or
/// cannot be decoded. Checksums are not compared, so the caller must know the archive by its hash.
QByteArray fileInTarBz2(const QByteArray& archive, const QByteArray& name);

} // namespace opwright
