#include "tar_bz2.h"

#include <QList>

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace opwright {
namespace {

/// Damaged input ends in std::out_of_range, from a checked access or from `require`.
class Bzip2Reader {
public:
    explicit Bzip2Reader(const QByteArray& input) : m_input(input) {}

    QByteArray readAll()
    {
        require(m_input.startsWith("BZh"));
        m_position = 32;
        QByteArray output;
        // A block begins with the digits of pi, and the end with those of its square root.
        while (bits(24) == 0x314159 && bits(24) == 0x265359) {
            m_position += 32;
            require(bits(1) == 0);
            const unsigned start = bits(24);
            unsort(readSortedBlock(), start, output);
        }
        return output;
    }

private:
    using Bytes = std::vector<unsigned char>;
    static constexpr unsigned longestCode = 20;
    static constexpr std::size_t largestBlock = 900'000;
    static constexpr std::size_t symbolsPerChoice = 50;

    /// A canonical Huffman code.
    struct Code {
        std::array<unsigned, longestCode + 1> countByLength{};
        std::vector<unsigned> symbols; ///< By length, and then by value.
    };

    static void require(bool holds)
    {
        if (!holds)
            throw std::out_of_range("bzip2");
    }

    unsigned bits(int count)
    {
        require(m_position + count <= m_input.size() * 8);
        unsigned value = 0;
        for (; count > 0; --count, ++m_position) {
            const auto byte = static_cast<unsigned char>(m_input[m_position / 8]);
            value = value << 1 | (byte >> (7 - m_position % 8) & 1);
        }
        return value;
    }

    static unsigned char moveToFront(Bytes& list, std::size_t place)
    {
        const unsigned char value = list.at(place);
        std::copy_backward(list.data(), list.data() + place, list.data() + place + 1);
        return list.front() = value;
    }

    Bytes readBytesInUse()
    {
        Bytes used;
        const unsigned rows = bits(16);
        for (unsigned byte = 0; byte < 256; ++byte) {
            if ((rows >> (15 - byte / 16) & 1) != 0 && bits(1) != 0)
                used.push_back(static_cast<unsigned char>(byte));
        }
        return used;
    }

    /// Which of the codes each stretch of symbols is in.
    Bytes readChoices(unsigned codes)
    {
        Bytes order(codes);
        std::iota(order.begin(), order.end(), 0);
        Bytes choices(bits(15));
        for (unsigned char& choice : choices) {
            std::size_t place = 0;
            while (bits(1) != 0)
                ++place;
            choice = moveToFront(order, place);
        }
        return choices;
    }

    Code readCode(std::size_t symbols)
    {
        Code code;
        std::vector<unsigned> lengths(symbols);
        unsigned length = bits(5);
        for (unsigned& each : lengths) {
            while (bits(1) != 0)
                length = bits(1) == 0 ? length + 1 : length - 1;
            require(length > 0);
            ++code.countByLength.at(each = length);
        }
        code.symbols.resize(symbols);
        std::iota(code.symbols.begin(), code.symbols.end(), 0);
        std::ranges::stable_sort(code.symbols, {}, [&](unsigned each) { return lengths[each]; });
        return code;
    }

    unsigned readSymbol(const Code& code)
    {
        unsigned place = 0;
        unsigned shorter = 0;
        for (unsigned length = 1;; ++length) {
            const unsigned count = code.countByLength.at(length);
            place = place << 1 | bits(1);
            if (place < count)
                return code.symbols.at(shorter + place);
            place -= count;
            shorter += count;
        }
    }

    Bytes readSortedBlock()
    {
        Bytes recent = readBytesInUse();
        std::vector<Code> codes(bits(3));
        const Bytes choices = readChoices(static_cast<unsigned>(codes.size()));
        for (Code& code : codes)
            code = readCode(recent.size() + 2);
        Bytes block;
        // Symbols 0 and 1 are the digits of how often the latest byte is repeated.
        std::size_t weight = 1;
        for (std::size_t count = 0;; ++count) {
            const unsigned symbol = readSymbol(codes.at(choices.at(count / symbolsPerChoice)));
            if (symbol < 2) {
                block.insert(block.end(), weight << symbol, recent.at(0));
                weight *= 2;
            } else if (symbol > recent.size()) {
                return block;
            } else {
                block.push_back(moveToFront(recent, symbol - 1));
                weight = 1;
            }
            require(block.size() <= largestBlock);
        }
    }

    /// Undoes the Burrows-Wheeler transform, and the runs in which four equal bytes have a count.
    static void unsort(const Bytes& block, std::size_t start, QByteArray& output)
    {
        std::array<unsigned, 256> firstOf{};
        for (const unsigned char byte : block)
            ++firstOf[byte];
        std::exclusive_scan(firstOf.begin(), firstOf.end(), firstOf.begin(), 0U);
        std::vector<unsigned> next(block.size());
        for (unsigned place = 0; place < block.size(); ++place)
            next[firstOf[block[place]]++] = place;
        int equal = 0;
        for (std::size_t count = 0, place = start; count < block.size(); ++count) {
            place = next.at(place);
            const auto byte = static_cast<char>(block[place]);
            if (equal == 4) {
                output.append(block[place], output.back());
                equal = 0;
            } else {
                equal = equal > 0 && byte == output.back() ? equal + 1 : 1;
                output.append(byte);
            }
        }
    }

    const QByteArray& m_input;
    qsizetype m_position = 0; ///< In bits.
};

} // namespace

QByteArray fileInTarBz2(const QByteArray& archive, const QByteArray& name)
{
    QByteArray tar;
    try {
        tar = Bzip2Reader(archive).readAll();
    } catch (const std::out_of_range&) {
        return {};
    }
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
