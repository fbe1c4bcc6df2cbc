#include "lookup.h"

#include <algorithm>

namespace opwright::pruning {
namespace {

void addNew(const std::vector<Word>& words, std::vector<Word>& to)
{
    for (const Word word : words) {
        if (std::ranges::find(to, word) == to.end())
            to.push_back(word);
    }
}

} // namespace

Lookup::Lookup(const Outline& outline) : m_outline(outline)
{
    for (const Space& space : outline.spaces)
        m_openings[space.name];
    for (const auto& [space, opened] : outline.openings)
        addNew({opened}, m_openings[space]);
    for (const Declaration& declaration : outline.declarations)
        note(declaration);
}

void Lookup::note(const Declaration& declaration)
{
    using enum Declaration::Kind;
    const Word name = m_outline.wordAt(declaration.name);
    if (name < FirstName || declaration.isFriend || declaration.qualifier || declaration.arguments)
        return;
    if (declaration.isMember() && declaration.hasType)
        m_members.insert(keyOf(Event::InClass, name, declaration.parent));
    if (declaration.mayMakeType || declaration.isAlias)
        m_types.insert(name);
    const Key key = keyOf(Event::Declared, name, homeOf(declaration));
    if (declaration.kind == Class && !declaration.isMember())
        m_firstClasses.try_emplace(keyOf(Event::Declared, name, declaration.space),
                                   declaration.first);
    if (declaration.kind == Class)
        m_classes.insert(key);
    else if (declaration.kind == Synonym && !declaration.isMember())
        m_synonyms.emplace(key, m_outline.wordAt(declaration.last - 3));
    else if (declaration.isAlias || declaration.mayMakeType ||
             (!declaration.parameters && !declaration.isMember()))
        m_others.insert(key);
}

bool Lookup::isHiddenFrom(const Declaration& member, Word name) const
{
    return member.isMember() && m_members.contains(keyOf(Event::InClass, name, member.parent));
}

const std::vector<Word>& Lookup::seenFrom(Word space)
{
    const auto [entry, isNew] = m_seen.try_emplace(space);
    std::vector<Word>& seen = entry->second;
    if (isNew)
        seen.push_back(space);
    for (std::size_t next = 0; isNew && next < seen.size(); ++next)
        addNew(m_openings[seen[next]], seen);
    return seen;
}

std::vector<Word> Lookup::spacesAround(const Declaration& declaration, Place end)
{
    const auto [entry, isNew] = m_around.try_emplace(declaration.space);
    for (int space = declaration.space; isNew && space >= 0; space = m_outline.spaces[space].parent)
        addNew(seenFrom(m_outline.spaces[space].name), entry->second);
    std::vector<Word> around = entry->second;
    for (const Outline::Directive& directive : m_outline.directives) {
        if (directive.from < declaration.first && declaration.first < directive.end)
            addNew(seenFrom(directive.opened), around);
    }
    for (const Declaration* each = &declaration;; each = &m_outline.declarations[each->parent]) {
        for (Place at = each->qualifiers; at < each->name; ++at) {
            if (isSpace(m_outline.wordAt(at)))
                addNew(seenFrom(m_outline.wordAt(at)), around);
        }
        if (!each->isMember())
            break;
    }
    for (Place at = declaration.first; at < end; ++at) {
        if (m_outline.wordAt(at) == Using && m_outline.wordAt(at + 1) == Namespace)
            addNew(seenFrom(m_outline.wordAt(m_outline.lastNameFrom(at + 2))), around);
    }
    return around;
}

bool Lookup::isTemplateParameter(Word name, const Declaration& declaration) const
{
    for (const Declaration* each = &declaration;; each = &m_outline.declarations[each->parent]) {
        for (Place at = each->first; at < each->head; ++at) {
            const Word before = m_outline.wordAt(at - 1);
            if (m_outline.wordAt(at) == name && before != Scope && before != '<' && before != ',' &&
                before != '=' && m_outline.wordAt(at + 1) != Scope)
                return true;
        }
        if (!each->isMember())
            return false;
    }
}

std::vector<Word> Lookup::homesFor(Place place, const Declaration& declaration)
{
    if (m_outline.wordAt(place - 1) == Scope) {
        const Word qualifier = m_outline.wordAt(place - 2);
        return isSpace(qualifier) ? seenFrom(qualifier) : std::vector<Word>{inAnyClass, Nothing};
    }
    // A class of its own namespace hides those further out.
    const auto own =
        m_firstClasses.find(keyOf(Event::Declared, m_outline.wordAt(place), declaration.space));
    const bool isHidden =
        own != m_firstClasses.end() && own->second < place && !declaration.qualifier;
    std::vector<Word> homes =
        isHidden ? std::vector{m_outline.spaceOf(declaration)} : spacesAround(declaration, 0);
    if (declaration.isMember() || (declaration.qualifier && place > declaration.name))
        homes.push_back(inAnyClass);
    return homes;
}

std::vector<Key> Lookup::classesNamedAt(Place place, const Declaration& declaration)
{
    const Word name = m_outline.wordAt(place);
    if (!isType(name) || isTemplateParameter(name, declaration))
        return {};
    std::vector<Word> homes = homesFor(place, declaration);
    std::vector<Key> classes;
    for (std::size_t next = 0; next < homes.size(); ++next) {
        const Key key = keyOf(Event::Declared, name, homes[next]);
        if (m_others.contains(key))
            return {};
        if (m_classes.contains(key))
            classes.push_back(key);
        for (auto [each, end] = m_synonyms.equal_range(key); each != end; ++each) {
            if (!isSpace(each->second))
                return {};
            addNew(seenFrom(each->second), homes);
        }
    }
    return classes;
}

} // namespace opwright::pruning
