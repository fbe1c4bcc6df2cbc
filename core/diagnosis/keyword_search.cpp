#include "keyword_search.h"

#include <array>

namespace opwright {
namespace {

constexpr size_t symbolCount = 36;
constexpr std::uint8_t noSymbol = 0xff;
constexpr KeywordSearch::State endsPhrase = 1U << 31;

constexpr auto symbols = [] {
    std::array<std::uint8_t, 256> table{};
    table.fill(noSymbol);
    for (std::uint8_t letter = 0; letter < 26; ++letter)
        table['a' + letter] = table['A' + letter] = letter;
    for (std::uint8_t digit = 0; digit < 10; ++digit)
        table['0' + digit] = 26 + digit;
    return table;
}();

std::uint8_t symbolOf(char byte)
{
    return symbols[static_cast<unsigned char>(byte)];
}

bool startsWord(std::string_view text, size_t at)
{
    if (at == 0 || symbolOf(text[at - 1]) == noSymbol)
        return true;
    const auto isCapital = [](char byte) { return byte >= 'A' && byte <= 'Z'; };
    // The second is a line feed in a log that was saved as JSON or printed as a Python string.
    return (isCapital(text[at]) && at + 1 < text.size() && !isCapital(text[at + 1])) ||
           text.substr(0, at).ends_with("\\n");
}

} // namespace

KeywordSearch::KeywordSearch(const QStringList& phrases) : m_next(symbolCount), m_endings(1)
{
    for (const QString& phrase : phrases)
        add(phrase);
    linkFallbacks();
}

void KeywordSearch::add(const QString& phrase)
{
    State state = 0;
    int length = 0;
    for (const char byte : phrase.toUtf8()) {
        if (symbolOf(byte) == noSymbol)
            continue;
        const size_t cell = state * symbolCount + symbolOf(byte);
        if (m_next[cell] == 0) {
            m_next[cell] = static_cast<State>(m_endings.size());
            m_next.resize(m_next.size() + symbolCount);
            m_endings.emplace_back();
        }
        state = m_next[cell];
        ++length;
    }
    m_endings[state].push_back(static_cast<int>(m_phrases.size()));
    m_phrases.push_back({length, phrase.endsWith(':')});
}

void KeywordSearch::linkFallbacks()
{
    std::vector<State> fallback(m_endings.size());
    std::vector<State> queue{0};
    for (size_t index = 0; index < queue.size(); ++index) {
        const State state = queue[index];
        for (size_t symbol = 0; symbol < symbolCount; ++symbol) {
            State& next = m_next[state * symbolCount + symbol];
            const State shorter = state == 0 ? 0 : m_next[fallback[state] * symbolCount + symbol];
            if (next == 0) {
                next = shorter;
                continue;
            }
            fallback[next] = shorter;
            m_endings[next].insert(m_endings[next].end(), m_endings[shorter].begin(),
                                   m_endings[shorter].end());
            queue.push_back(next);
        }
    }
    for (State& next : m_next)
        next |= m_endings[next].empty() ? 0 : endsPhrase;
}

int KeywordSearch::search(std::string_view text, State& state, std::vector<Hit>& hits) const
{
    const State* const next = m_next.data();
    State current = state;
    int letters = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::uint8_t symbol = symbolOf(text[at]);
        if (symbol == noSymbol)
            continue;
        ++letters;
        current = next[current * symbolCount + symbol];
        if ((current & endsPhrase) != 0) {
            current &= ~endsPhrase;
            collect(text, at + 1, current, hits);
        }
    }
    state = current;
    return letters;
}

void KeywordSearch::collect(std::string_view text, size_t end, State state,
                            std::vector<Hit>& hits) const
{
    for (const int index : m_endings[state]) {
        const Phrase& phrase = m_phrases[index];
        if (const size_t after = text.find_first_not_of(' ', end);
            phrase.needsColon && (after == std::string_view::npos || text[after] != ':'))
            continue;
        Hit hit{index, end, phrase.length};
        while (hit.start > 0 && hit.lettersBefore > 0)
            hit.lettersBefore -= symbolOf(text[--hit.start]) == noSymbol ? 0 : 1;
        if (startsWord(text, hit.start))
            hits.push_back(hit);
    }
}

} // namespace opwright
