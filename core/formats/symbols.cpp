#include "symbols.h"

#include "binary_fields.h"

namespace opwright {
namespace {

using SeeSymbol = std::function<void(const Symbol&)>;

/// A longer one is cut, so that names which overlap cannot take long.
QByteArrayView symbolNameAt(QByteArrayView content, quint64 offset)
{
    constexpr quint64 longestName = 2048;
    const QByteArrayView rest = bytesAt(content, offset, longestName);
    return rest.first(std::ranges::find(rest, '\0') - rest.begin());
}

struct ElfSection {
    QByteArrayView entries;
    QByteArrayView names;
};

/// The first of that type, with the table of names that it refers to.
ElfSection elfSectionOf(QByteArrayView content, quint64 type)
{
    constexpr quint64 headerSize = 64;
    const quint64 headers = numberAt<quint64>(content, 0x28);
    const quint64 count = content.startsWith("\177ELF\2\1") ? numberAt<quint16>(content, 0x3c) : 0;
    const auto bodyOf = [&](quint64 header) {
        return bytesAt(content, numberAt<quint64>(content, header + 0x18),
                       numberAt<quint64>(content, header + 0x20));
    };
    for (quint64 index = 0; index < count; ++index) {
        const quint64 header = headers + index * headerSize;
        if (numberAt<quint32>(content, header + 4) == type)
            return {bodyOf(header),
                    bodyOf(headers + numberAt<quint32>(content, header + 0x28) * headerSize)};
    }
    return {};
}

void forEachElfSymbol(QByteArrayView content, const SeeSymbol& see)
{
    constexpr quint64 dynamicSymbols = 11;
    constexpr qsizetype entrySize = 24;
    constexpr quint64 local = 0;
    constexpr quint64 weak = 2;
    const auto [entries, names] = elfSectionOf(content, dynamicSymbols);
    for (qsizetype entry = 0; entry + entrySize <= entries.size(); entry += entrySize) {
        const quint64 binding = numberAt<quint8>(entries, entry + 4) >> 4;
        const bool isDefined = numberAt<quint16>(entries, entry + 6) != 0;
        if (binding != local && (isDefined || binding != weak))
            see({symbolNameAt(names, numberAt<quint32>(entries, entry)), isDefined, {}});
    }
}

/// A 64-bit library, whose tables give places by their addresses in memory.
class WindowsImage {
public:
    explicit WindowsImage(QByteArrayView content)
        : m_content(content), m_header(numberAt<quint32>(content, 0x3c))
    {
    }

    void forEachExport(const SeeSymbol& see) const
    {
        const QByteArrayView table = directory(0);
        const QByteArrayView names =
            bytesAt(at(numberAt<quint32>(table, 32)), 0, 4 * numberAt<quint32>(table, 24));
        for (qsizetype entry = 0; entry + 4 <= names.size(); entry += 4)
            see({symbolNameAt(at(numberAt<quint32>(names, entry)), 0), true, {}});
    }

    void forEachImport(const SeeSymbol& see) const
    {
        constexpr quint64 descriptorSize = 20;
        constexpr quint64 byNumber = 1ULL << 63;
        // Each takes eight bytes, unless the libraries' lists overlap.
        qsizetype left = m_content.size() / 8;
        const QByteArrayView table = directory(1);
        for (quint64 entry = 0; numberAt<quint32>(table, entry + 12) != 0;
             entry += descriptorSize) {
            const QByteArrayView library =
                symbolNameAt(at(numberAt<quint32>(table, entry + 12)), 0);
            const QByteArrayView names = at(numberAt<quint32>(table, entry));
            for (quint64 item = 0; numberAt<quint64>(names, item) != 0 && left-- > 0; item += 8) {
                if (const quint64 name = numberAt<quint64>(names, item); name < byNumber)
                    see({symbolNameAt(at(name), 2), false, library});
            }
        }
    }

private:
    QByteArrayView directory(quint64 index) const
    {
        constexpr quint64 of64Bits = 0x20b;
        return numberAt<quint16>(m_content, m_header + 24) == of64Bits
                   ? at(numberAt<quint32>(m_content, m_header + 136 + 8 * index))
                   : QByteArrayView();
    }

    /// From there to the end of its section.
    QByteArrayView at(quint64 address) const
    {
        constexpr quint64 headerSize = 40;
        constexpr quint64 mostSections = 96;
        const quint64 first = m_header + 24 + numberAt<quint16>(m_content, m_header + 20);
        const quint64 count = std::min(mostSections, numberAt<quint16>(m_content, m_header + 6));
        for (quint64 section = first; section < first + count * headerSize; section += headerSize) {
            const quint64 start = numberAt<quint32>(m_content, section + 12);
            const quint64 size = numberAt<quint32>(m_content, section + 16);
            if (address >= start && address - start < size)
                return bytesAt(m_content,
                               numberAt<quint32>(m_content, section + 20) + address - start,
                               size - (address - start));
        }
        return {};
    }

    QByteArrayView m_content;
    quint64 m_header;
};

} // namespace

void forEachSymbol(QByteArrayView content, const std::function<void(const Symbol&)>& see)
{
    if (!content.startsWith("MZ")) {
        forEachElfSymbol(content, see);
        return;
    }
    const WindowsImage image(content);
    image.forEachExport(see);
    image.forEachImport(see);
}

QByteArrayView dynamicNamesIn(QByteArrayView content)
{
    constexpr quint64 dynamicSection = 6;
    return elfSectionOf(content, dynamicSection).names;
}

} // namespace opwright
