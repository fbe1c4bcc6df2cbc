#include "declarations.h"

#include "heads.h"

#include <algorithm>
#include <utility>

namespace opwright::pruning {
namespace {

using Kind = Declaration::Kind;

constexpr int deepestNesting = 200;
constexpr int longestArguments = 4'000;

class OutlineParser {
public:
    OutlineParser(Outline& outline, Vocabulary& vocabulary)
        : m_outline(outline), m_heads(outline, vocabulary)
    {
    }

    struct Within {
        int space = 0;
        int parent = -1;
        int depth = 0;
        bool isUnnamed = false; ///< An unnamed namespace is among those that are open.
    };

    /// False if it nests too deeply.
    bool readScope(Place at, Place end, Within within)
    {
        if (++within.depth > deepestNesting)
            return false;
        while (at != 0 && at < end) {
            Within inner = within;
            if (word(at) == ';' || (word(at) == Access && word(at + 1) == ':'))
                at += word(at) == ';' ? 1 : 2;
            else if (const Place brace = within.parent < 0 ? openedScope(at, inner) : 0)
                at = readScope(brace + 1, after(brace) - 1, inner) ? after(brace) : 0;
            else
                at = readDeclaration(at, end, within);
        }
        return at != 0;
    }

private:
    Word word(Place place) const { return m_outline.wordAt(place); }
    bool isName(Place place) const { return m_outline.isName(place); }
    Place after(Place place) const { return m_outline.after(place); }

    /// The { of a namespace or of `extern "C"`, and otherwise 0.
    Place openedScope(Place at, Within& within)
    {
        if (word(at) == Extern && word(at + 1) == Literal && word(at + 2) == '{')
            return at + 2;
        bool isInline = word(at) == Inline;
        at += isInline ? 1 : 0;
        if (word(at) != Namespace || word(at + 2) == '=')
            return 0;
        at = m_heads.afterAttributes(at + 1);
        within.isUnnamed |= word(at) == '{';
        for (; word(at) != '{'; at = m_heads.afterAttributes(at + 1)) {
            if (word(at) == Inline)
                isInline = true;
            else if (isName(at) && ++within.depth <= deepestNesting)
                within.space = enter(within.space, word(at), std::exchange(isInline, false));
            else if (word(at) != Scope)
                return 0;
        }
        return at;
    }

    int enter(int parent, Word name, bool isInline)
    {
        std::vector<Space>& spaces = m_outline.spaces;
        const auto [entry, isNew] =
            m_spaces.try_emplace(std::uint64_t(parent) << 32 | name, std::ssize(spaces));
        if (isNew)
            spaces.push_back({name, parent, isInline});
        if (isNew && isInline)
            m_outline.openings.emplace_back(spaces[parent].name, name);
        return entry->second;
    }

    /// Whether a { after these two parts belongs to `requires (...) {...}`, which is no body.
    bool opensRequirement(Place beforeLast, Place last) const
    {
        const Place keyword = word(last) == '(' ? beforeLast : last;
        const Word before = word(keyword - 1);
        return word(keyword) == Requires &&
               (keyword == last || before == Requires ||
                ((before == '&' || before == '|') && word(keyword - 2) == before));
    }

    /// After the braces of a member's initialiser or of a value, the declaration goes on.
    bool goesOn(Place at) const
    {
        const Word next = word(at);
        if (next < Scope)
            return next != '[' && next != '~' && next != '}' && next != ';' && next != Nothing;
        return (next >= Arrow && next <= LastLongSign) ||
               (next == OtherKeyword && word(at + 1) == '(');
    }

    /// The last token, or the { of a function's body.
    Place closingPartFrom(Place at, Place end, bool mayHaveBody) const
    {
        for (Place last = at, beforeLast = at; at < end;) {
            const Place next = after(at);
            if (word(at) == ';' || (word(at) == '{' && mayHaveBody && !goesOn(next) &&
                                    !opensRequirement(beforeLast, last)))
                return at;
            beforeLast = std::exchange(last, std::exchange(at, next));
        }
        return 0;
    }

    /// True also where that is not clear.
    bool hasComma(Place at, Place last) const
    {
        while (at != 0 && at < last && word(at) != ',')
            at = m_outline.afterPart(at);
        return at < last;
    }

    /// `Thing thing(a);` can make an object, and `Thing thing(A a);` cannot.
    bool areParameters(Place open) const
    {
        Place at = m_heads.afterAttributes(open + 1);
        if (!isName(at) && word(at) != Scope)
            return word(at) == ')' || word(at) == Specifier || word(at) == Class ||
                   (isTypeKeyword(word(at)) && word(at + 1) != '(' && word(at + 1) != '{');
        at = m_outline.lastNameFrom(at) + 1;
        at = word(at) == '<' ? m_outline.afterArguments(at) : at;
        return isName(at) || word(at) == '&' || word(at) == '*' || word(at) == Specifier;
    }

    /// A header can define an object only if each file gets its own, or if it is inline.
    bool mayMakeObject(const Declaration& declaration, const Head& head, const Within& within) const
    {
        const Word before = word(declaration.qualifiers - 1);
        const bool isConstant = head.has(Specifier) && before != '&' && before != '*';
        return !declaration.isMember() && !declaration.isTemplate() && !head.has(Extern) &&
               !head.has(Constexpr) && word(after(head.stop)) == ';' && !areParameters(head.stop) &&
               (head.has(Static) || head.has(Inline) || isConstant || within.isUnnamed);
    }

    /// Without a type it is a constructor or a deduction guide, or else `Thing (*pointer)(int)`.
    Kind kindWithoutType(const Declaration& declaration, const Head& head) const
    {
        const Word next = word(after(head.stop));
        if (next == Arrow)
            return declaration.isMember() ? Kind::Lasting : Kind::Value;
        const bool isConstructor = word(declaration.name) == m_outline.classOf(declaration);
        return isConstructor && next != '(' ? Kind::Unnamed : Kind::Lasting;
    }

    Kind kindOfFunction(const Declaration& declaration, const Head& head,
                        const Within& within) const
    {
        const bool hasBody = word(declaration.last) == '}';
        const bool isOnDemand = declaration.isMember() || declaration.qualifier ||
                                (declaration.isTemplate() && !declaration.isSpecialised) ||
                                head.has(Inline) || head.has(Static) || head.has(Constexpr);
        Place tail = after(head.stop);
        while (tail < declaration.last && word(tail) != '{' && word(tail) != Virtual)
            tail = after(tail);
        if (head.has(Virtual) || word(tail) == Virtual || head.has(Typedef) ||
            (hasBody ? !isOnDemand : hasComma(after(head.stop), declaration.last)) ||
            m_heads.hasEmitting(after(head.stop), tail))
            return Kind::Lasting;
        if (head.isOperator || head.isDestructor)
            return Kind::Unnamed;
        if (!declaration.hasType)
            return kindWithoutType(declaration, head);
        // A compiler may call a C function that no source names, but only if it is declared.
        const bool isOfC = declaration.space == 0 && !hasBody && !isOnDemand &&
                           m_outline.ownerOf(declaration) == Owner::Other;
        return isOfC || mayMakeObject(declaration, head, within) ? Kind::Lasting : Kind::Function;
    }

    Kind kindOfUsing(Declaration& declaration, const Head& head)
    {
        const Word name = word(declaration.name);
        declaration.qualifiers = declaration.name;
        declaration.qualifier = 0;
        if (head.has(Using) && head.has(Namespace) && declaration.space == 0)
            m_outline.directives.push_back({name, declaration.first});
        else if (head.has(Using) && head.has(Namespace))
            m_outline.openings.emplace_back(m_outline.spaceOf(declaration), name);
        if (head.has(Namespace) || head.has(Enum) || head.isOperator)
            return Kind::Lasting;
        if (word(head.stop) == '=')
            return word(declaration.last - 1) == name ? Kind::Synonym : Kind::Value;
        // In a class, it can inherit constructors.
        return word(head.stop) == ';' && !declaration.isMember() ? Kind::Synonym : Kind::Lasting;
    }

    Kind kindOfObject(const Declaration& declaration, const Head& head) const
    {
        // pybind11 has tables of C structures, which name much of its code.
        const bool isTable =
            head.has(Static) && (word(head.stop) == '[' || word(head.stop + 1) == '{') &&
            !declaration.isMember() && m_outline.ownerOf(declaration) == Owner::Pybind;
        const bool isOnDemand = head.has(Typedef) || head.has(Constexpr) ||
                                (head.has(Extern) && word(head.stop) == ';') ||
                                (declaration.isTemplate() && !declaration.isSpecialised) || isTable;
        return isOnDemand && declaration.hasType && !declaration.body &&
                       !hasComma(head.stop, declaration.last)
                   ? Kind::Value
                   : Kind::Lasting;
    }

    /// The { of a type that the head defines, and otherwise 0.
    Place bodyOfType(const Head& head, Place end) const
    {
        if ((!head.has(Class) && !head.has(Enum)) || head.types > 1 ||
            (word(head.stop) != '{' && word(head.stop) != ':'))
            return 0;
        Place at = head.stop;
        while (at != 0 && at < end && word(at) != '{' && word(at) != ';')
            at = m_outline.afterPart(at);
        return word(at) == '{' ? at : 0;
    }

    Kind kindOf(Declaration& declaration, const Head& head, const Within& within)
    {
        if (word(declaration.head) == StaticAssert)
            return declaration.isMember() ? Kind::Lasting : Kind::Assertion;
        // An explicit instantiation defines its symbols, unless `extern` stands before it.
        if (head.stop == 0 || declaration.name == 0 || head.isEmitted ||
            word(declaration.head) == Template)
            return Kind::Lasting;
        if (head.has(Using) || head.has(Namespace))
            return kindOfUsing(declaration, head);
        if (head.has(Concept))
            return Kind::Value;
        if (declaration.mayMakeType && !declaration.hasType) {
            const Place end = declaration.body ? after(declaration.body) : head.stop;
            const bool isAlone = m_heads.afterAttributes(end) == declaration.last;
            return isAlone && head.has(Class) && !head.has(Typedef) ? Kind::Class : Kind::Lasting;
        }
        if (word(head.stop) != '(')
            return kindOfObject(declaration, head);
        declaration.parameters = head.stop;
        return kindOfFunction(declaration, head, within);
    }

    /// Returns the place after it, or 0 if it nests too deeply.
    Place readDeclaration(Place first, Place end, Within within)
    {
        Declaration declaration{.first = first, .parent = within.parent, .space = within.space};
        const Head head = m_heads.read(declaration);
        const bool mayHaveBody = head.stop == 0 || (word(head.stop) == '(' && !head.has(Typedef));
        const Place closing = closingPartFrom(head.stop ? head.stop : first, end, mayHaveBody);
        declaration.last = (closing ? after(closing) : end) - 1;
        declaration.body = bodyOfType(head, end);
        declaration.isFriend = head.has(Friend);
        declaration.isStatic = head.has(Static);
        declaration.isAlias = head.has(Typedef) || (head.has(Using) && word(head.stop) == '=');
        declaration.isEnumeration = head.has(Enum);
        declaration.mayMakeType = head.stop == 0 || head.has(Class) || head.has(Enum);
        declaration.hasType = head.types > 1;
        declaration.kind = closing ? kindOf(declaration, head, within) : Kind::Lasting;
        if (declaration.parameters && word(closing) == '{' && !head.has(Constexpr) &&
            !head.isDeduced && word(head.stop - 1) != Auto)
            declaration.body = closing;

        std::vector<Declaration>& all = m_outline.declarations;
        within.parent = static_cast<int>(all.size());
        all.push_back(declaration);
        const Place body = declaration.body;
        if (body && declaration.kind == Kind::Class && !declaration.isEnumeration &&
            !readScope(body + 1, after(body) - 1, within))
            return 0;
        all[within.parent].lastMember = static_cast<int>(all.size()) - 1;
        const bool isInitialised = head.has(Static) && head.has(Inline);
        if (declaration.kind == Kind::Lasting && (head.isEmitted || isInitialised))
            keepClassesAround(declaration);
        return declaration.last + 1;
    }

    /// For a member that is in the module although nothing uses its class.
    void keepClassesAround(const Declaration& member)
    {
        std::vector<Declaration>& all = m_outline.declarations;
        for (int outer = member.parent; outer >= 0 && !all[outer].isTemplate();
             outer = all[outer].parent)
            all[outer].kind = Kind::Lasting;
    }

    Outline& m_outline;
    HeadReader m_heads;
    std::unordered_map<std::uint64_t, int> m_spaces;
};

} // namespace

Place Outline::afterArguments(Place place) const
{
    for (int depth = 0, count = 0; count < longestArguments; place = after(place), ++count) {
        const Word word = wordAt(place);
        const Word before = wordAt(place - 1);
        if (word == '<' &&
            (depth == 0 || before >= FirstName || before == Template || before == OtherKeyword))
            ++depth;
        else if (word == '>' && --depth == 0)
            return place + 1;
        else if (word == ';' || word == '}' || word == ')' || word == ']' || word == Nothing)
            break;
    }
    return 0;
}

Place Outline::lastNameFrom(Place place) const
{
    place += wordAt(place) == Scope ? 1 : 0;
    while (wordAt(place + 1) == Scope && isName(place + 2))
        place += 2;
    return place;
}

Outline outlineOf(std::vector<Token> tokens, const std::vector<Place>& branches,
                  Vocabulary& vocabulary)
{
    Outline outline{std::move(tokens)};
    outline.branches = branches;
    if (outline.tokens.empty())
        return outline;
    const auto end = static_cast<Place>(outline.tokens.size() - 1);
    if (!OutlineParser(outline, vocabulary).readScope(1, end, {}))
        outline.declarations.clear();
    for (Outline::Directive& directive : outline.directives) {
        const auto next = std::ranges::upper_bound(branches, directive.from);
        directive.end = next == branches.end() ? end : *next;
    }
    // An alias can stand in a function too.
    for (Place at = 0; at < end; ++at) {
        if (outline.wordAt(at) == Namespace && outline.wordAt(at + 2) == '=')
            outline.openings.emplace_back(outline.wordAt(at + 1),
                                          outline.wordAt(outline.lastNameFrom(at + 3)));
    }
    return outline;
}

} // namespace opwright::pruning
