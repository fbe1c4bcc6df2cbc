#include "tar_bz2.h"

#include <QList>

#include <bzlib.h>

namespace opwright {

QByteArray fileInTarBz2(QByteArray archive, const QByteArray& name)
{
    unsigned int length = largestTar;
    QByteArray tar(length, Qt::Uninitialized);
    if (BZ2_bzBuffToBuffDecompress(tar.data(), &length, archive.data(),
                                   static_cast<unsigned int>(archive.size()), 0, 0) != BZ_OK)
        return {};
    tar.truncate(length);
    constexpr qsizetype record = 512;
    for (qsizetype header = 0; header + record <= tar.size();) {
        const auto field = [&](int offset, int size) {
            return tar.mid(header + offset, size).split('\0').first();
        };
        const qsizetype size = field(124, 12).trimmed().toUInt(nullptr, 8);
        if (field(0, 100) == name)
            return tar.mid(header + record, size);
        header += record + (size + record - 1) / record * record;
    }
    return {};
}

} // namespace opwright
