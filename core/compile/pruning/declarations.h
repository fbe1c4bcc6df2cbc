#pragma once

#include "tokens.h"

namespace opwright::pruning {

/// The index of a token. 0 stands for none.
using Place = std::uint32_t;

/// One declaration in a namespace or a class.
struct Declaration {
    enum class Kind : std::uint8_t {
        Lasting,   ///< It has an effect of its own, or is not understood.
        Assertion, ///< No code depends on it.
        Function,
        Unnamed, ///< An operator, a constructor or a destructor.
        Class,   ///< Also a scoped enumeration.
        Synonym, ///< Brings a name into another namespace.
        Value,   ///< An alias, a constant, a concept or a deduction guide.
    };

    Place first = 0;
    Place last = 0;
    Place head = 0;       ///< The first token after its templates' parameters.
    Place qualifiers = 0; ///< Where its name starts, as in `Outer::Inner::name`.
    Place qualifier = 0;  ///< The last of those.
    Place name = 0;
    Place arguments = 0;  ///< The < of a specialisation.
    Place parameters = 0; ///< The ( of a function.
    Place body = 0;       ///< The { of a type, or of a function that callers need not see.
    int parent = -1;      ///< The class that it is a member of.
    int lastMember = -1;  ///< A class's members follow it in the list, up to this one.
    int space = 0;
    Kind kind = Kind::Lasting;
    bool isSpecialised = false; ///< It starts with `template <>`.
    bool isFriend = false;
    bool isStatic = false;
    bool isAlias = false;
    bool isEnumeration = false;
    bool mayMakeType = false;
    bool isForDevice = false;
    bool hasType = false; ///< A type stands before its name.

    bool isTemplate() const { return head != first; }
    bool isMember() const { return parent >= 0; }
};

/// A name is sought in namespaces by their own names alone, so all that are called "detail" count
/// as one. That finds more than the compiler does, and never less.
struct Space {
    Word name = Nothing; ///< Nothing for the global one.
    int parent = -1;
    bool isInline = false;
};

struct Outline {
    std::vector<Token> tokens;
    std::vector<Declaration> declarations;
    std::vector<Space> spaces{{}};
    /// The second's names are found in the first: by a directive, as an alias or as an inline one.
    std::vector<std::pair<Word, Word>> openings;
    /// A directive outside all namespaces, with the tokens that it holds for. Many a package opens
    /// all of torch, and the headers before it do not see that.
    struct Directive {
        Word opened = Nothing;
        Place from = 0;
        Place end = 0;
    };
    std::vector<Directive> directives;
    std::vector<Place> branches; ///< As in Tokens.

    Word wordAt(Place place) const { return place < tokens.size() ? tokens[place].word : Nothing; }
    bool isName(Place place) const { return wordAt(place) >= FirstName; }
    /// The place after the token, and after all that it opens.
    Place after(Place place) const
    {
        return place < tokens.size() && tokens[place].closer ? tokens[place].closer + 1 : place + 1;
    }
    /// The place after the > that closes this <, or 0 if it is not clear that one does.
    Place afterArguments(Place place) const;
    /// As `after`, but a < that follows a name opens arguments.
    Place afterPart(Place place) const
    {
        return wordAt(place) == '<' && isName(place - 1) ? afterArguments(place) : after(place);
    }
    /// The last name of `a::b::c`.
    Place lastNameFrom(Place place) const;

    Owner ownerOf(const Declaration& declaration) const
    {
        return tokens[declaration.last].owner == Owner::Package ? Owner::Package
                                                                : tokens[declaration.first].owner;
    }
    Word spaceOf(const Declaration& declaration) const { return spaces[declaration.space].name; }
    /// The name of the class that it belongs to, also where it is defined outside that.
    Word classOf(const Declaration& declaration) const
    {
        return wordAt(declaration.isMember() ? declarations[declaration.parent].name
                                             : declaration.qualifier);
    }
    /// Where its own tokens end. A class's members are declarations of their own.
    Place endOf(const Declaration& declaration) const
    {
        const auto index = &declaration - declarations.data();
        return declaration.lastMember > index ? declarations[index + 1].first : declaration.last;
    }
};

/// Finds the declarations by their shape alone. It has none if the text nests too deeply.
Outline outlineOf(std::vector<Token> tokens, const std::vector<Place>& branches,
                  Vocabulary& vocabulary);

} // namespace opwright::pruning
