#include "reach.h"

#include "conditions.h"

#include <algorithm>
#include <utility>

namespace opwright::pruning {
namespace {

class Reach {
public:
    Reach(const Outline& outline, Vocabulary& vocabulary, const Options& options)
        : m_outline(outline), m_deviceEnd(options.deviceEnd),
          m_operatorSpace(vocabulary.wordFor("at")), m_unmet(outline.declarations.size())
    {
        m_result.fates.resize(outline.declarations.size());
        for (const std::string_view name : options.heavy) {
            const std::size_t end = name.find("::");
            m_heavy.insert(end == name.npos
                               ? keyOf(Event::Declared, vocabulary.wordFor(name), anywhere)
                               : keyOf(Event::Declared, vocabulary.wordFor(name.substr(end + 2)),
                                       vocabulary.wordFor(name.substr(0, end))));
        }
        Conditions conditions(outline, m_lookup);
        for (int index = 0; index < std::ssize(outline.declarations); ++index)
            enrol(index, conditions.of(outline.declarations[index]));
        // The language and nvcc use these although no source spells them.
        for (const char* name : {"begin",
                                 "end",
                                 "get",
                                 "tuple_size",
                                 "tuple_element",
                                 "type",
                                 "value",
                                 "__impl",
                                 "initializer_list",
                                 "type_info",
                                 "bad_alloc",
                                 "align_val_t",
                                 "nothrow_t",
                                 "byte",
                                 "size_t",
                                 "strong_ordering",
                                 "weak_ordering",
                                 "partial_ordering",
                                 "equivalent",
                                 "__nv_lambda_preheader_injection",
                                 "cudaLaunchKernel",
                                 "__cudaLaunchKernel_helper",
                                 "__cudaPushCallConfiguration"}) {
            const Word word = vocabulary.wordFor(name);
            raise(keyOf(Event::Mentioned, word));
            seekInClasses(word, true);
            seekIn(m_lookup.seenFrom(vocabulary.wordFor("std")), word, true);
            seekIn({Nothing}, word, true);
            seekByArguments(word);
        }
        for (const char* name : {"equal", "less", "greater", "unordered"})
            seekInClasses(vocabulary.wordFor(name), false);
    }

    Reached run()
    {
        while (!m_ready.empty()) {
            const int index = m_ready.back();
            m_ready.pop_back();
            follow(index);
        }
        return std::move(m_result);
    }

private:
    using Kind = Declaration::Kind;

    /// What has been seen of the declaration that is being followed.
    struct Reading {
        const Declaration& declaration;
        std::vector<Word> around;
        bool isInClass = false;
        bool hasOwnScopes = false; ///< A `using` or a local class can change what a name finds.
        std::unordered_set<Word> locals;
    };

    Word word(Place place) const { return m_outline.wordAt(place); }

    void enrol(int index, const std::vector<Condition>& conditions)
    {
        const Declaration& declaration = m_outline.declarations[index];
        m_unmet[index] = static_cast<int>(conditions.size()) + (declaration.isMember() ? 1 : 0);
        for (const Condition& condition : conditions) {
            for (const Key key : condition)
                m_waiting[key].push_back(m_conditions.size());
            m_conditions.push_back(index);
        }
        if (m_unmet[index] == 0)
            m_ready.push_back(index);
        if (declaration.isMember())
            return;
        if (declaration.kind == Kind::Function)
            m_functionSpaces[word(declaration.name)].push_back(declaration.space);
        if (declaration.isAlias && m_outline.ownerOf(declaration) == Owner::Torch &&
            namesHeavy(declaration, declaration.last))
            m_heavy.insert(keyOf(Event::Declared, word(declaration.name), anywhere));
    }

    void meet(int index)
    {
        if (--m_unmet[index] == 0)
            m_ready.push_back(index);
    }

    void raise(Key key)
    {
        const auto found = m_waiting.find(key);
        if (found == m_waiting.end())
            return;
        for (const std::size_t condition : found->second) {
            if (const int index = std::exchange(m_conditions[condition], -1); index >= 0)
                meet(index);
        }
        m_waiting.erase(found);
    }

    void seekIn(const std::vector<Word>& spaces, Word name, bool mayBeFunction)
    {
        for (const Word space : spaces) {
            raise(keyOf(Event::InSpace, name, space));
            if (mayBeFunction)
                raise(keyOf(Event::AsFunction, name, space));
            if (mayBeFunction && space == m_operatorSpace)
                m_result.operators.insert(name);
        }
    }

    void seekInClasses(Word name, bool mayBeMethod)
    {
        raise(keyOf(Event::AsMember, name));
        if (mayBeMethod)
            raise(keyOf(Event::AsMethod, name));
    }

    /// A call also finds the functions in its arguments' namespaces, which must have a type.
    void seekByArguments(Word name)
    {
        m_result.operators.insert(name);
        const auto found = m_functionSpaces.extract(name);
        for (const int space : found ? found.mapped() : std::vector<int>()) {
            const Key key = keyOf(Event::AsFunction, name, m_outline.spaces[space].name);
            if (m_withTypes.contains(outermost(space)))
                raise(key);
            else
                m_calls[outermost(space)].push_back(key);
        }
    }

    /// An inline namespace and the one around it count as one for a call.
    int outermost(int space) const
    {
        while (m_outline.spaces[space].isInline)
            space = m_outline.spaces[space].parent;
        return space;
    }

    void noteTypeIn(int space)
    {
        m_withTypes.insert(outermost(space));
        for (const Key key : std::exchange(m_calls[outermost(space)], {}))
            raise(key);
    }

    void mentionPlain(Place at, bool isCall, Reading& reading)
    {
        const Declaration& declaration = reading.declaration;
        const Word name = word(at);
        const Word before = word(at - 1);
        const Word earlier = word(at - 2);
        const bool followsType = earlier >= FirstName || isTypeKeyword(earlier) || earlier == '>';
        if (!isCall && (before == '>' || ((before == '&' || before == '*') && followsType)))
            reading.locals.insert(name);
        if (isCall && before != Arrow && !reading.hasOwnScopes &&
            m_lookup.isHiddenFrom(declaration, name)) {
            raise(keyOf(Event::InClass, name, m_outline.classOf(declaration)));
            seekIn(reading.around, name, false);
            return;
        }
        seekIn(reading.around, name, isCall || !reading.locals.contains(name));
        if (reading.isInClass || before == Arrow)
            seekInClasses(name, isCall);
        if (isCall)
            seekByArguments(name);
    }

    void mention(Place at, Reading& reading)
    {
        const Word name = word(at);
        const Place sign = at - (word(at - 1) == Template ? 2 : 1);
        const Word before = word(sign);
        const Word earlier = word(sign - 1);
        const Word next = word(at + 1);
        const bool isCall = next == '(' || next == '<' || (next == ')' && word(at + 2) == '(');
        // An arrow can also stand before a function's type, and the dots of a pack before anything.
        const bool isAccess =
            (before == '.' && earlier != '.') || (before == Arrow && earlier >= FirstName);
        raise(keyOf(Event::Mentioned, name));
        if (isAccess && next != Scope && word(at - 1) != '~') {
            seekInClasses(name, isCall);
        } else if (before == Scope) {
            const bool isSpace = m_lookup.isSpace(earlier);
            // After a cast or a comparison, it can be the global namespace's.
            seekIn(m_lookup.seenFrom(isSpace ? earlier : Nothing), name, true);
            if (earlier < FirstName && m_outline.ownerOf(reading.declaration) == Owner::Package)
                seekIn(reading.around, name, true);
            if (!isSpace || m_lookup.isType(earlier))
                seekInClasses(name, true);
        } else if ((before >= FirstName || isTypeKeyword(before)) && next != Scope &&
                   at != reading.declaration.name) {
            // It follows a type, and so is being declared.
            reading.locals.insert(name);
        } else {
            mentionPlain(at, isCall, reading);
        }
    }

    /// Whether it needs what else has its name, as a specialisation needs its template.
    bool needsNamesakes(const Declaration& declaration)
    {
        if (declaration.kind == Kind::Function && declaration.qualifier)
            return m_lookup.classesNamedAt(declaration.qualifier, declaration).empty();
        if (declaration.kind == Kind::Lasting)
            return !declaration.parameters || !declaration.hasType || declaration.arguments ||
                   declaration.qualifier || declaration.isSpecialised ||
                   word(declaration.head) == Template;
        return declaration.qualifier || declaration.arguments || declaration.isFriend ||
               declaration.isSpecialised || declaration.kind == Kind::Synonym;
    }

    bool isEnumerator(Place at, const Declaration& declaration) const
    {
        const Word next = word(at + 1);
        return declaration.isEnumeration && declaration.body && at > declaration.body &&
               (word(at - 1) == ',' || at == declaration.body + 1) &&
               (next == ',' || next == '=' || next == '}');
    }

    void mentionAll(const Declaration& declaration, Place end)
    {
        const bool withName =
            m_outline.ownerOf(declaration) == Owner::Package || needsNamesakes(declaration);
        Reading reading{declaration, m_lookup.spacesAround(declaration, end),
                        declaration.isMember() || declaration.qualifier};
        for (Place at = declaration.first; at < end; ++at) {
            const bool opensClass = word(at) == Class && at >= declaration.head;
            reading.isInClass |= opensClass;
            reading.hasOwnScopes |= opensClass || word(at) == Using;
            if (m_outline.isName(at) && (withName || at != declaration.name) &&
                !isEnumerator(at, declaration))
                mention(at, reading);
        }
    }

    bool isHeavy(Place at, const Declaration& within) const
    {
        return m_outline.isName(at) &&
               (m_heavy.contains(keyOf(Event::Declared, word(at), anywhere)) ||
                m_heavy.contains(keyOf(Event::Declared, word(at), m_outline.spaceOf(within)))) &&
               !m_lookup.isTemplateParameter(word(at), within);
    }

    bool namesHeavy(const Declaration& declaration, Place end) const
    {
        for (Place at = declaration.first; at < end; ++at) {
            if (word(at - 1) != '.' && isHeavy(at, declaration))
                return true;
        }
        return false;
    }

    bool isHeavyClass(const Declaration& declaration) const
    {
        return declaration.kind == Kind::Class && !declaration.isFriend &&
               m_outline.ownerOf(declaration) == Owner::Torch &&
               isHeavy(declaration.name, declaration);
    }

    /// The compiler of kernels reads the host's functions only for the kernels that they launch.
    /// Those of torch and pybind11 launch none, unless they are templates.
    bool isIdleOnDevice(const Declaration& function) const
    {
        const Owner owner = m_outline.ownerOf(function);
        if (m_outline.tokens[function.first].offset >= m_deviceEnd || function.isForDevice ||
            (owner != Owner::Torch && owner != Owner::Pybind))
            return false;
        const Declaration* each = &function;
        while (each->isMember() && !each->isTemplate())
            each = &m_outline.declarations[each->parent];
        return !each->isTemplate();
    }

    Fate fateOf(const Declaration& declaration) const
    {
        if (isHeavyClass(declaration)) {
            if (declaration.arguments || declaration.qualifier)
                return Fate::Dropped;
            return declaration.body ? Fate::Hollow : Fate::Kept;
        }
        if (!declaration.parameters)
            return Fate::Kept;
        if (m_outline.ownerOf(declaration) != Owner::Torch ||
            !namesHeavy(declaration, declaration.last))
            return declaration.body && isIdleOnDevice(declaration) ? Fate::Hollow : Fate::Kept;
        const Place body = declaration.body ? declaration.body : declaration.last;
        if (declaration.kind != Kind::Lasting && namesHeavy(declaration, body))
            return Fate::Dropped;
        return declaration.body ? Fate::Hollow : Fate::Kept;
    }

    void follow(int index)
    {
        const Declaration& declaration = m_outline.declarations[index];
        const Fate fate = m_result.fates[index] = fateOf(declaration);
        if (fate == Fate::Dropped)
            return;
        if (isHeavyClass(declaration)) {
            mentionAll(declaration, declaration.name);
            return;
        }
        for (int member = index + 1; member <= declaration.lastMember;
             member = m_outline.declarations[member].lastMember + 1)
            meet(member);
        const Word name = word(declaration.name);
        raise(keyOf(Event::Declared, name, m_lookup.homeOf(declaration)));
        raise(keyOf(Event::Declared, name, anywhere));
        if (declaration.isMember())
            raise(keyOf(Event::MemberDeclared, name, m_outline.classOf(declaration)));
        // A function overrides a virtual one even if it does not say so.
        if (declaration.isMember() && declaration.kind == Kind::Lasting && declaration.parameters)
            seekInClasses(name, true);
        // No function of pybind11's takes only an enumeration, and those always stay.
        if (declaration.mayMakeType &&
            !(declaration.isEnumeration && m_outline.ownerOf(declaration) == Owner::Pybind))
            noteTypeIn(declaration.space);
        mentionAll(declaration,
                   fate == Fate::Hollow ? declaration.body : m_outline.endOf(declaration));
    }

    const Outline& m_outline;
    Lookup m_lookup{m_outline};
    std::size_t m_deviceEnd;
    std::unordered_set<Key> m_heavy;
    Word m_operatorSpace;
    Reached m_result;
    std::vector<int> m_unmet; ///< For each declaration, how many conditions it still waits for.
    std::vector<int> m_conditions; ///< Each one's declaration, or -1 once it is met.
    std::unordered_map<Key, std::vector<std::size_t>> m_waiting;
    std::vector<int> m_ready;
    std::unordered_map<Word, std::vector<int>> m_functionSpaces; ///< Of names not yet called.
    std::unordered_map<int, std::vector<Key>> m_calls; ///< By the namespace that has no type yet.
    std::unordered_set<int> m_withTypes;
};

} // namespace

Reached reachedIn(const Outline& outline, Vocabulary& vocabulary, const Options& options)
{
    return Reach(outline, vocabulary, options).run();
}

} // namespace opwright::pruning
