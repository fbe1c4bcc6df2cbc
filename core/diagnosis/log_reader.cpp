#include "log_reader.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace opwright {
namespace {

constexpr qsizetype sniffedBytes = 4096;

bool isControl(unsigned char byte)
{
    return byte != 0 && byte != 0x1b && (byte < '\a' || (byte > '\r' && byte < ' '));
}

bool looksBinary(const QByteArray& head)
{
    for (const char* mark : {"\177ELF", "PK\3\4", "\37\213", "\211PNG", "%PDF-", "\377\330\377"}) {
        if (head.startsWith(mark))
            return true;
    }
    const qsizetype controls = std::ranges::count_if(head, isControl);
    return controls * 20 > head.size() || head.count('\0') * 10 > head.size() * 6;
}

/// The length of the terminal code at the start of `text`, which begins with an escape.
size_t escapeLength(std::string_view text)
{
    if (text.size() < 2)
        return 1;
    if (text[1] == ']') {
        const size_t end = text.find_first_of("\a\x1b", 2);
        return end == std::string_view::npos ? text.size() : end + (text[end] == '\a' ? 1 : 2);
    }
    if (text[1] != '[')
        return text[1] == '(' ? 3 : 1;
    size_t end = 2;
    while (end < text.size() && text[end] >= ' ' && text[end] < '@')
        ++end;
    return end + 1;
}

/// Pasting turns a colour code's escape into a symbol, or loses it. `kept` is the text before the
/// bracket that starts `text`, and loses that symbol. Returns 0 if this is no colour code.
size_t pastedColourLength(std::string_view text, std::string_view& kept)
{
    size_t end = 1;
    while (end < text.size() && end < 16 &&
           ((text[end] >= '0' && text[end] <= '9') || text[end] == ';'))
        ++end;
    if (end == text.size() || (text[end] != 'm' && text[end] != 'K'))
        return 0;
    for (const std::string_view symbol :
         {"^[", "←", "␛", "\xef\xbf\xbd", "\\x1b", "\\033", "\\u001b"}) {
        if (kept.ends_with(symbol)) {
            kept.remove_suffix(symbol.size());
            return end + 1;
        }
    }
    return end > 1 && text[end] == 'm' && !text.substr(end + 1).starts_with("s]") ? end + 1 : 0;
}

/// The character that a web page's entity at the start of `text` stands for, and its length.
std::pair<char, size_t> entityAt(std::string_view text)
{
    static constexpr std::array<std::pair<std::string_view, char>, 8> entities{{{"&quot;", '"'},
                                                                                {"&#34;", '"'},
                                                                                {"&#39;", '\''},
                                                                                {"&#x27;", '\''},
                                                                                {"&lt;", '<'},
                                                                                {"&gt;", '>'},
                                                                                {"&nbsp;", ' '},
                                                                                {"&amp;", '&'}}};
    for (const auto& [name, character] : entities) {
        if (text.starts_with(name))
            return {character, name.size()};
    }
    return {'&', 1};
}

void removeCodes(std::string& line)
{
    std::erase(line, '\0');
    const std::string_view all = line;
    char* const out = line.data();
    size_t size = 0;
    for (size_t at = 0; at < all.size();) {
        const char byte = all[at];
        if (byte == '\x1b') {
            at += escapeLength(all.substr(at));
        } else if (byte == '&') {
            const auto [character, length] = entityAt(all.substr(at));
            out[size++] = character;
            at += length;
        } else if (std::string_view kept(out, size);
                   const size_t length =
                       byte == '[' ? pastedColourLength(all.substr(at), kept) : 0) {
            size = kept.size();
            at += length;
        } else {
            out[size++] = all[at++];
        }
    }
    line.resize(size);
}

} // namespace

void LogReader::feed(QByteArrayView chunk)
{
    if (!m_started) {
        const qsizetype taken = std::min(chunk.size(), sniffedBytes - m_head.size());
        m_head.append(chunk.first(taken));
        chunk = chunk.sliced(taken);
        if (m_head.size() < sniffedBytes)
            return;
        start();
    }
    decode(chunk);
}

void LogReader::finish()
{
    if (!m_started)
        start();
    deliver();
}

void LogReader::start()
{
    m_started = true;
    if (const auto marked = QStringConverter::encodingForData(m_head);
        marked && marked != QStringConverter::Utf8)
        m_decoder.emplace(*marked);
    else
        m_binary = looksBinary(m_head);
    decode(m_head.startsWith("\xef\xbb\xbf") ? m_head.mid(3) : m_head);
}

void LogReader::decode(QByteArrayView chunk)
{
    if (m_binary)
        return;
    const QByteArray converted =
        m_decoder ? QByteArray(m_encoder.encode(QString(m_decoder->decode(chunk)))) : QByteArray();
    if (m_decoder)
        chunk = converted;
    for (const char* from = chunk.begin(); from != chunk.end();) {
        const char* const end =
            std::find_if(from, chunk.end(), [](char byte) { return byte == '\n' || byte == '\r'; });
        append({from, end});
        if (end == chunk.end())
            return;
        deliver();
        m_lineLength = 0;
        if (*end == '\n' && m_number < std::numeric_limits<int>::max())
            ++m_number;
        from = end + 1;
    }
}

void LogReader::append(std::string_view text)
{
    while (!text.empty() && m_lineLength < longestLine) {
        if (m_piece.size() == longestPiece)
            deliver();
        const std::string_view part = text.substr(0, longestPiece - m_piece.size());
        m_piece += part;
        m_lineLength += static_cast<qsizetype>(part.size());
        text.remove_prefix(part.size());
    }
    if (!text.empty() && m_endlessLine == 0)
        m_endlessLine = m_number;
}

void LogReader::deliver()
{
    removeCodes(m_piece);
    if (m_piece.find_first_not_of(" \t") != std::string::npos) {
        m_lastNumber = m_number;
        m_sink(m_number, m_piece);
    }
    m_piece.clear();
}

QString withoutLogPrefix(const QString& line)
{
    static const QRegularExpression prefix(
        R"(^(?:[\s>|│┃╭╰├─▶×]++|```)"                                 // Quotes and frames
        R"(|#\d+ [\d.]+ |\d+\.\d{1,3} |[\w.-]+ +\| )"                 // Docker and Compose
        R"(|\d{4}-\d\d-\d\dT[\d:.]+Z|##\[\w+\]|\d+>)"                 // CI and MSBuild
        R"(|\[(?:rank|default)\d+\]:|\d+: |\[\d+,\d+\]<\w+>:)"        // torchrun, Slurm and MPI
        R"(|\(\w+ pid=[^)]*\)|E {3}|\[[a-z_]+(?:, [a-z_]+)*\] )++)"); // Ray, pytest and our own
                                                                      // logs
    return line.mid(prefix.match(line).capturedLength()).trimmed();
}

} // namespace opwright
