#include "tokens.h"

#include <algorithm>
#include <array>
#include <string>

namespace opwright::pruning {
namespace {

constexpr std::array<std::string_view, LastLongSign - LongSign + 1> longSigns{
    "<=>", "<=", ">=", "==", "!=", "<<", "--"};

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isOfName(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c) || c == '$' ||
           c == '\\' || static_cast<unsigned char>(c) >= 128;
}

class TokenReader {
public:
    TokenReader(std::string_view text, Vocabulary& vocabulary, const OwnerOf& ownerOf)
        : m_text(text), m_vocabulary(vocabulary), m_ownerOf(ownerOf)
    {
    }

    Tokens run()
    {
        m_tokens.reserve(m_text.size() / 4);
        add(Nothing, 0);
        while (m_at < m_text.size()) {
            const char c = m_text[m_at];
            if (static_cast<unsigned char>(c) <= ' ')
                ++m_at;
            else if (c == '#' && (m_at == 0 || m_text[m_at - 1] == '\n'))
                readDirective();
            else if (isDigit(c))
                readNumber();
            else if (isOfName(c))
                readName();
            else if (c == '"' || c == '\'')
                readQuoted();
            else if (!readSign())
                return {};
        }
        add(Nothing, m_text.size());
        return m_open.empty()
                   ? Tokens{std::move(m_tokens), std::move(m_branches), std::move(m_longStrings)}
                   : Tokens();
    }

private:
    char ahead(std::size_t count) const
    {
        return m_at + count < m_text.size() ? m_text[m_at + count] : '\0';
    }

    void add(Word word, std::size_t end)
    {
        m_tokens.push_back({word, static_cast<std::uint32_t>(m_at), 0, m_owner});
        m_at = std::min(end, m_text.size());
    }

    void readDirective()
    {
        const std::string_view line = m_text.substr(m_at, m_text.find('\n', m_at) - m_at);
        const std::size_t start = line.find('"') + 1;
        if (ahead(1) == ' ' && start > 0)
            m_owner = m_ownerOf(line.substr(start, line.rfind('"') - start));
        if (line.starts_with("#elif"))
            m_branches.push_back(static_cast<std::uint32_t>(m_tokens.size()));
        m_at += line.size();
    }

    void readNumber()
    {
        std::size_t end = m_at;
        while (end < m_text.size() &&
               (isOfName(m_text[end]) || m_text[end] == '.' || m_text[end] == '\''))
            ++end;
        add(Literal, end);
    }

    void readName()
    {
        std::size_t end = m_at;
        while (end < m_text.size() && isOfName(m_text[end]))
            ++end;
        const std::string_view name = m_text.substr(m_at, end - m_at);
        if (ahead(name.size()) == '"' &&
            (name == "R" || name == "LR" || name == "uR" || name == "UR" || name == "u8R")) {
            const std::size_t open = std::min(m_text.find('(', end), m_text.size());
            const std::string close =
                ')' + std::string(m_text.substr(end + 1, open - end - 1)) + '"';
            add(Literal, std::min(m_text.find(close, open), m_text.size()) + close.size());
            if (m_text.substr(end, m_at - end).find('\n') != std::string_view::npos)
                m_longStrings.emplace_back(end, m_at);
        } else {
            add(m_vocabulary.wordFor(name), end);
        }
    }

    void readQuoted()
    {
        std::size_t end = m_at + 1;
        while (end < m_text.size() && m_text[end] != m_text[m_at])
            end += m_text[end] == '\\' ? 2 : 1;
        add(Literal, end + 1);
    }

    bool readSign()
    {
        const char c = m_text[m_at];
        const char next = ahead(1);
        if (c == '/' && (next == '/' || next == '*'))
            return false;
        if (c == ':' && next == ':')
            add(Scope, m_at + 2);
        else if (c == '-' && next == '>')
            add(Arrow, m_at + 2);
        else if (const Word sign = longSignHere())
            add(sign, m_at + longSigns.at(sign - LongSign).size());
        else
            add(static_cast<Word>(c), m_at + 1);
        return pairBracket(c);
    }

    Word longSignHere() const
    {
        const char next = ahead(1);
        for (Word index = 0;
             index < longSigns.size() && (next == '=' || next == '<' || next == '-'); ++index) {
            if (m_text.substr(m_at).starts_with(longSigns.at(index)))
                return LongSign + index;
        }
        return Nothing;
    }

    bool pairBracket(char c)
    {
        const auto index = static_cast<std::uint32_t>(m_tokens.size() - 1);
        if (c == '(' || c == '[' || c == '{')
            m_open.push_back(index);
        if (c != ')' && c != ']' && c != '}')
            return true;
        const Word opener = c == ')' ? '(' : static_cast<Word>(c - 2);
        if (m_open.empty() || m_tokens[m_open.back()].word != opener)
            return false;
        m_tokens[m_open.back()].closer = index;
        m_open.pop_back();
        return true;
    }

    std::string_view m_text;
    Vocabulary& m_vocabulary;
    const OwnerOf& m_ownerOf;
    std::size_t m_at = 0;
    Owner m_owner = Owner::Package;
    std::vector<Token> m_tokens;
    std::vector<std::pair<std::size_t, std::size_t>> m_longStrings;
    std::vector<std::uint32_t> m_branches;
    std::vector<std::uint32_t> m_open;
};

} // namespace

Vocabulary::Vocabulary()
{
    const std::initializer_list<std::pair<Keyword, std::string_view>> spellings{
        {Namespace, "namespace"},
        {Using, "using"},
        {Typedef, "typedef"},
        {Template, "template"},
        {Requires, "requires"},
        {Concept, "concept"},
        {Operator, "operator"},
        {StaticAssert, "static_assert _Static_assert"},
        {Class, "class struct union"},
        {Enum, "enum"},
        {Access, "public protected private"},
        {Friend, "friend"},
        {Virtual, "virtual override final __final"},
        {Extern, "extern"},
        {Static, "static"},
        {Inline, "inline __inline __inline__"},
        {Constexpr, "constexpr consteval"},
        {Specifier, "const volatile typename mutable __extension__ __restrict __restrict__ "
                    "__const __volatile __volatile__ thread_local __thread constinit register"},
        {BuiltinType, "void bool char wchar_t char8_t char16_t char32_t short int long signed "
                      "unsigned float double __int128 __float128 _Complex __complex__"},
        {Auto, "auto"},
        {TypeOf, "decltype __decltype typeof __typeof __typeof__ __underlying_type"},
        {Attribute, "__attribute__ __attribute __declspec alignas _Alignas explicit noexcept "
                    "throw asm __asm __asm__"},
        {OtherKeyword,
         "sizeof alignof __alignof__ new delete default try catch return true false "
         "nullptr this static_cast reinterpret_cast const_cast dynamic_cast typeid "
         "if else for while do switch case and or not xor bitand bitor compl not_eq export "
         "co_await co_return co_yield __real__ __imag__ __real __imag _Atomic"}};
    m_words.reserve(1 << 17);
    for (auto [keyword, list] : spellings) {
        while (!list.empty()) {
            const std::size_t end = std::min(list.find(' '), list.size());
            m_words[list.substr(0, end)] = keyword;
            list.remove_prefix(std::min(end + 1, list.size()));
        }
    }
}

Word Vocabulary::wordFor(std::string_view spelling)
{
    const auto [entry, isNew] = m_words.try_emplace(spelling, size());
    if (isNew)
        m_names.push_back(spelling);
    return entry->second;
}

Tokens tokensOf(std::string_view text, Vocabulary& vocabulary, const OwnerOf& ownerOf)
{
    // With this limit, a name's number has room in a key.
    if (text.size() >= 1 << 28)
        return {};
    return TokenReader(text, vocabulary, ownerOf).run();
}

} // namespace opwright::pruning
