#pragma once

#include <QByteArray>

namespace opwright {

constexpr int largestTar = 64 << 20;

/// The content of one file in a tar archive that bzip2 has compressed. Empty if it is not there, or
/// the archive is damaged or unpacks to more than `largestTar`.
QByteArray fileInTarBz2(QByteArray archive, const QByteArray& name);

} // namespace opwright
