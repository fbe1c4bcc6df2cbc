#include "conditions.h"

#include <utility>

namespace opwright::pruning {

Conditions::Conditions(const Outline& outline, Lookup& lookup)
    : m_outline(outline), m_lookup(lookup)
{
    for (Place at = 3; at < outline.tokens.size(); ++at) {
        if (outline.wordAt(at) == Operator && outline.wordAt(at - 1) == Scope &&
            (outline.wordAt(at + 2) == ';' || outline.wordAt(at + 3) == ';'))
            m_signsInUse.insert(signOf(at, outline.wordAt(at - 2)));
    }
}

/// Tells the operators of a namespace apart, which all have one name.
Key Conditions::signOf(Place keyword, Word space) const
{
    const Word second = m_outline.wordAt(keyword + 2);
    const bool isSingle = second == '(' || second == ';' || second >= Scope;
    return keyOf(Event::Mentioned, m_outline.wordAt(keyword + 1) << 8 | (isSingle ? 0 : second),
                 space);
}

bool Conditions::isFirstOverload(Key key)
{
    const std::vector<Place>& branches = m_outline.branches;
    for (; m_branch < branches.size() && branches[m_branch] <= m_declaration->first; ++m_branch)
        m_overloaded.clear();
    return m_overloaded.insert(key).second;
}

/// False if the name can be something else than a class.
bool Conditions::awaitClass(Place place)
{
    Condition classes = m_lookup.classesNamedAt(place, *m_declaration);
    if (classes.empty())
        return false;
    m_found.push_back(std::move(classes));
    return true;
}

/// No conversion leads to a parameter's type that has one of the template's own parameters in it.
bool Conditions::isDeduced(Place name, Place end) const
{
    while (++name < end) {
        if (m_outline.isName(name) &&
            m_lookup.isTemplateParameter(m_outline.wordAt(name), *m_declaration))
            return true;
    }
    return false;
}

/// A type in this list cannot be had unless the classes that it is made of are reached.
void Conditions::awaitClassesIn(Place open, bool onlyDeduced, int depth)
{
    constexpr int deepest = 8;
    const Place end = m_outline.afterPart(open);
    for (Place at = open + 1; at + 1 < end && depth < deepest;) {
        while (m_outline.wordAt(at) == Specifier)
            ++at;
        const Place name = m_outline.lastNameFrom(at);
        const bool hasArguments = m_outline.wordAt(name + 1) == '<';
        const Place afterName = m_outline.afterPart(hasArguments ? name + 1 : name);
        const Word next = m_outline.wordAt(afterName);
        bool isOptional = false;
        for (; at != 0 && at < end && m_outline.wordAt(at) != ','; at = m_outline.afterPart(at))
            isOptional |= m_outline.wordAt(at) == '=' || m_outline.wordAt(at) == '.';
        if (at++ == 0)
            return;
        if (!isOptional && next != Scope && next != '(' && next != '{' &&
            (!onlyDeduced || isDeduced(name, afterName)) && awaitClass(name) && hasArguments)
            awaitClassesIn(name + 1, false, depth + 1);
    }
}

void Conditions::awaitName()
{
    using Kind = Declaration::Kind;
    const Declaration& declaration = *m_declaration;
    const Word name = m_outline.wordAt(declaration.name);
    const Word owner = m_outline.classOf(declaration);
    const bool isFunction = declaration.kind == Kind::Function;
    const bool isOfClass = declaration.qualifier && !m_lookup.isSpace(owner);
    const bool isGuide = declaration.kind == Kind::Value && declaration.parameters;
    if (declaration.isFriend && !isFunction) {
        awaitClass(declaration.name);
    } else if (declaration.isFriend) {
        m_found.push_back({keyOf(Event::Mentioned, name)});
    } else if (declaration.isMember()) {
        const Event use = isFunction && !declaration.isStatic ? Event::AsMethod : Event::AsMember;
        m_found.push_back({keyOf(use, name), keyOf(Event::InClass, name, owner)});
    } else if (isOfClass) {
        // The qualifier can be an alias of the class.
        const bool isPlain = !m_lookup.classesNamedAt(declaration.qualifier, declaration).empty();
        m_found.push_back({isPlain ? keyOf(Event::MemberDeclared, name, owner)
                                   : keyOf(Event::Declared, name, anywhere)});
    } else if (declaration.qualifier || declaration.arguments || isGuide) {
        if (isFunction || !awaitClass(declaration.name))
            m_found.push_back({keyOf(Event::Declared, name, anywhere)});
    } else {
        m_found.push_back({keyOf(isFunction ? Event::AsFunction : Event::InSpace, name,
                                 m_outline.spaceOf(declaration))});
    }
}

/// Otherwise each `swap` and `operator<<` would bring its class.
void Conditions::awaitParameters()
{
    const Declaration& declaration = *m_declaration;
    const Word name = m_outline.wordAt(declaration.name);
    // A `using` fails unless there is one such operator.
    if (const Key sign = signOf(declaration.name, m_outline.spaceOf(declaration));
        name == Operator && !declaration.isMember() && !declaration.qualifier &&
        m_signsInUse.contains(sign) && isFirstOverload(sign))
        return;
    // Among the standard's operators are some that count on a conversion to a class of their own.
    if (name == Operator && m_outline.ownerOf(declaration) != Owner::Other) {
        awaitClassesIn(declaration.parameters, false);
    } else if (declaration.isTemplate() && !declaration.isMember() && !declaration.qualifier) {
        // The first overload always stays, for the code that only needs the name to be known.
        if (!isFirstOverload(keyOf(Event::Declared, name, declaration.space)) || name == Operator)
            awaitClassesIn(declaration.parameters, true);
    }
}

std::vector<Condition> Conditions::of(const Declaration& declaration)
{
    using enum Declaration::Kind;
    if (declaration.kind == Lasting || m_outline.ownerOf(declaration) == Owner::Package)
        return {};
    if (declaration.kind == Assertion)
        return {Condition()};
    m_declaration = &declaration;
    // pybind11's literals are all strings, after which the suffix is a token of its own.
    const Word suffix = m_outline.wordAt(declaration.name + 2);
    if (declaration.kind != Unnamed)
        awaitName();
    else if (m_outline.wordAt(declaration.name + 1) == Literal &&
             m_outline.ownerOf(declaration) == Owner::Pybind)
        m_found.push_back({keyOf(Event::Mentioned, suffix)});
    for (Place at = declaration.qualifiers; at != 0 && at < declaration.name;
         at = m_outline.afterPart(at)) {
        if (m_outline.wordAt(at) == '<')
            awaitClassesIn(at, false);
        else if (!m_lookup.isSpace(m_outline.wordAt(at)))
            awaitClass(at);
    }
    if (declaration.arguments)
        awaitClassesIn(declaration.arguments, false);
    if (declaration.parameters)
        awaitParameters();
    return std::exchange(m_found, {});
}

} // namespace opwright::pruning
