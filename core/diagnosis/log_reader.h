#pragma once

#include <QStringDecoder>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace opwright {

/// Turns a log's bytes, in chunks of any size, into lines without colour codes. It holds one line
/// at most. What a byte order mark names becomes UTF-8. All else stays, as rules match only ASCII.
class LogReader {
public:
    /// Lines are numbered by line feeds, so progress updates share a number. So do the pieces of a
    /// long line. Blank lines are left out.
    using Sink = std::function<void(int number, std::string_view text)>;

    static constexpr qsizetype longestPiece = 8 << 10;
    /// What comes after this much of one line is skipped.
    static constexpr qsizetype longestLine = 16 << 20;

    explicit LogReader(Sink sink) : m_sink(std::move(sink)) {}

    void feed(QByteArrayView chunk);
    void finish();

    bool isBinary() const { return m_binary; }
    /// The number of the first line that was cut short, or 0.
    int endlessLine() const { return m_endlessLine; }
    int lineCount() const { return m_lastNumber; }

private:
    void start();
    void decode(QByteArrayView chunk);
    void append(std::string_view text);
    void deliver();

    Sink m_sink;
    QByteArray m_head;
    std::optional<QStringDecoder> m_decoder;
    /// Keeps half a surrogate pair for the next chunk.
    QStringEncoder m_encoder{QStringEncoder::Utf8};
    std::string m_piece;
    qsizetype m_lineLength = 0;
    int m_number = 1;
    int m_lastNumber = 0;
    int m_endlessLine = 0;
    bool m_started = false;
    bool m_binary = false;
};

/// As UTF-8.
inline QString decodeLogText(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Without what Docker, CI, launchers, quoting and frames put before a tool's own words.
QString withoutLogPrefix(const QString& line);

} // namespace opwright
