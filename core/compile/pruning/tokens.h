#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace opwright::pruning {

/// A number for each spelling. A sign of one character is its own code.
using Word = std::uint32_t;

/// The words that say what a declaration is. Several spellings can share one.
enum Keyword : Word {
    Nothing = 0,
    Scope = 256, ///< ::
    Arrow,
    LongSign, ///< The first of the signs such as <=, which open no template's arguments.
    LastLongSign = LongSign + 6,
    Literal,
    Namespace,
    Using,
    Typedef,
    Template,
    Requires,
    Concept,
    Operator,
    StaticAssert,
    Class, ///< Also struct and union.
    Enum,
    Access,
    Friend,
    Virtual, ///< Also override and final, where they stand after a name.
    Extern,
    Static,
    Inline,
    Constexpr,
    Specifier, ///< One that changes nothing here, such as const or typename.
    BuiltinType,
    Auto,
    TypeOf,    ///< A type with parentheses, such as decltype.
    Attribute, ///< Anything else with parentheses that are no parameters.
    OtherKeyword,
    FirstName
};

inline bool isTypeKeyword(Word word)
{
    return word == BuiltinType || word == Auto;
}

/// Whose file a token is from.
enum class Owner : std::uint8_t { Package, Torch, Pybind, Other };
using OwnerOf = std::function<Owner(std::string_view path)>;

struct Token {
    Word word = Nothing;
    std::uint32_t offset = 0;
    std::uint32_t closer = 0; ///< For an opening bracket, the index of its partner.
    Owner owner = Owner::Package;
};

/// Gives each spelling its number. The spellings must outlive it.
class Vocabulary {
public:
    Vocabulary();
    Word wordFor(std::string_view spelling);
    std::string_view spellingOf(Word name) const { return m_names[name - FirstName]; }
    Word size() const { return FirstName + static_cast<Word>(m_names.size()); }

private:
    std::unordered_map<std::string_view, Word> m_words;
    std::vector<std::string_view> m_names;
};

struct Tokens {
    std::vector<Token> all;              ///< The first and the last are Nothing.
    std::vector<std::uint32_t> branches; ///< The tokens that follow an #elif.
    /// Where the strings that span several lines start and end.
    std::vector<std::pair<std::size_t, std::size_t>> longStrings;
};

/// Of a preprocessor's output, without its lines that start with #. There are none if it has a
/// comment, or brackets that do not pair.
Tokens tokensOf(std::string_view text, Vocabulary& vocabulary, const OwnerOf& ownerOf);

} // namespace opwright::pruning
