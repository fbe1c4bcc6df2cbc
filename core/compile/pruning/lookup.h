#pragma once

#include "declarations.h"

#include <unordered_set>

namespace opwright::pruning {

/// Something that happens to a name as more code is reached. Declarations wait for it.
enum class Event : std::uint8_t {
    Mentioned,      ///< In any way.
    AsMember,       ///< As a member of some class.
    AsMethod,       ///< The same, where it can be a function that is not static.
    InClass,        ///< As a member of the class of that name.
    InSpace,        ///< As a type or a value in that namespace.
    AsFunction,     ///< As a function in that namespace.
    Declared,       ///< A declaration of it is reached in that home.
    MemberDeclared, ///< The same in the class of that name.
};

/// An event, with its name and its namespace or class.
using Key = std::uint64_t;

inline Key keyOf(Event event, Word name, Word where = Nothing)
{
    return Key(where) << 36 | Key(name) << 4 | static_cast<unsigned>(event);
}

/// The homes of a declaration besides the namespaces.
constexpr Word inAnyClass = Scope;
constexpr Word anywhere = Arrow;

/// Says where a name can lead. It may give too much, and never gives too little.
class Lookup {
public:
    explicit Lookup(const Outline& outline);

    bool isSpace(Word name) const { return name >= FirstName && m_openings.contains(name); }
    bool isType(Word name) const { return m_types.contains(name); }
    Word homeOf(const Declaration& declaration) const
    {
        return declaration.isMember() ? inAnyClass : m_outline.spaceOf(declaration);
    }
    bool isTemplateParameter(Word name, const Declaration& declaration) const;
    /// Whether the class that the declaration is in has a member that hides all else of that name.
    bool isHiddenFrom(const Declaration& member, Word name) const;

    /// The namespace, and all whose names are found in it.
    const std::vector<Word>& seenFrom(Word space);
    /// The namespaces in which the declaration's tokens before `end` seek a plain name.
    std::vector<Word> spacesAround(const Declaration& declaration, Place end);
    /// The events for the classes that the name can stand for. None if it can be anything else,
    /// such as an alias.
    std::vector<Key> classesNamedAt(Place place, const Declaration& declaration);

private:
    void note(const Declaration& declaration);
    std::vector<Word> homesFor(Place place, const Declaration& declaration);

    const Outline& m_outline;
    std::unordered_map<Word, std::vector<Word>> m_openings; ///< Has every namespace.
    std::unordered_map<Word, std::vector<Word>> m_seen;
    std::unordered_map<int, std::vector<Word>> m_around;
    std::unordered_set<Word> m_types;
    std::unordered_set<Key> m_classes;
    std::unordered_map<Key, Place> m_firstClasses; ///< By their namespaces' indices.
    std::unordered_set<Key> m_others;              ///< Aliases and values.
    std::unordered_set<Key> m_members;
    std::unordered_multimap<Key, Word> m_synonyms; ///< With the namespace that each takes from.
};

} // namespace opwright::pruning
