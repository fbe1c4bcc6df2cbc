#include "heads.h"

#include <algorithm>

namespace opwright::pruning {

HeadReader::HeadReader(const Outline& outline, Vocabulary& vocabulary)
    : m_outline(outline), m_kernel(vocabulary.wordFor("global")),
      m_device(vocabulary.wordFor("device"))
{
    for (const char* name : {"used", "__used__", "constructor", "__constructor__", "destructor",
                             "__destructor__", "alias", "__alias__", "weak", "__weak__"})
        m_emitting.push_back(vocabulary.wordFor(name));
}

Place HeadReader::afterAttributes(Place at) const
{
    while (word(at) == Attribute || (word(at) == '[' && word(at + 1) == '['))
        at = m_outline.after(word(at) == Attribute && word(at + 1) == '(' ? at + 1 : at);
    return at;
}

bool HeadReader::hasWord(Word wanted, Place from, Place end) const
{
    while (from < end && word(from) != wanted)
        ++from;
    return from < end;
}

bool HeadReader::hasEmitting(Place from, Place end) const
{
    return std::ranges::any_of(m_emitting, [&](Word each) { return hasWord(each, from, end); });
}

Place HeadReader::afterConstraint(Place at) const
{
    for (;; at += 2) {
        if (word(at) == Requires)
            at = word(at + 1) == '(' ? m_outline.after(at + 1) : at + 1;
        if (m_outline.isName(at) || word(at) == Scope) {
            at = m_outline.lastNameFrom(at) + 1;
            while (word(at) == '<' || (word(at) == Scope && word(at - 1) == '>'))
                at = word(at) == '<' ? m_outline.afterArguments(at) : at + 2;
        } else {
            at = m_outline.after(at);
        }
        if (at == 0 || word(at) != word(at + 1) || (word(at) != '&' && word(at) != '|'))
            return at;
    }
}

Place HeadReader::afterTemplateHeads(Place at) const
{
    while (word(at) == Specifier && word(at + 1) == Template)
        ++at;
    while (word(at) == Template && word(at + 1) == '<') {
        at = m_outline.afterArguments(at + 1);
        if (word(at) == Requires)
            at = afterConstraint(at + 1);
    }
    return at;
}

/// A name goes on from the one before it, or is a new one.
Place HeadReader::readName(Place at, Place afterLastName, Declaration& declaration,
                           Head& head) const
{
    const Place before = at - (word(at - 1) == '~' || word(at - 1) == Template ? 2 : 1);
    const bool goesOn = word(before) == Scope && before == afterLastName;
    if (!goesOn) {
        declaration.qualifiers = at;
        ++head.types;
    }
    declaration.qualifier = goesOn ? declaration.name : 0;
    declaration.name = at;
    declaration.arguments = word(at) != Operator && word(at + 1) == '<' ? at + 1 : 0;
    head.isDestructor = word(at - 1) == '~';
    head.isOperator = word(at) == Operator;
    if (!head.isOperator)
        return m_outline.afterPart(declaration.arguments ? at + 1 : at);
    for (at += word(at + 1) == '(' ? 3 : 1; word(at) != '(';) {
        if (word(at) == ';' || word(at) == '{' || word(at) == Nothing)
            return 0;
        at = m_outline.after(word(at) == TypeOf || word(at) == Attribute ? at + 1 : at);
    }
    return at;
}

Head HeadReader::read(Declaration& declaration) const
{
    declaration.head = afterTemplateHeads(declaration.first);
    declaration.isSpecialised = declaration.isTemplate() && word(declaration.head - 2) == '<';
    const bool isPattern = declaration.isTemplate() && !declaration.isSpecialised;
    Head head;
    Place afterLastName = 0;
    for (Place at = declaration.head; at != 0 && head.stop == 0;) {
        const Word current = word(at);
        if (const Place next = afterAttributes(at); next != at) {
            const bool isKernel = hasWord(m_kernel, at, next);
            head.isEmitted |= hasEmitting(at, next) || (isKernel && !isPattern);
            declaration.isForDevice |= isKernel || hasWord(m_device, at, next);
            at = next;
        } else if (current >= FirstName || current == Operator) {
            at = afterLastName = readName(at, afterLastName, declaration, head);
        } else if (current == TypeOf || isTypeKeyword(current)) {
            ++head.types;
            head.isDeduced |= current == Auto || (current == TypeOf && word(at + 2) == Auto);
            declaration.name = declaration.qualifiers = 0;
            declaration.qualifier = declaration.arguments = 0;
            at = m_outline.after(current == TypeOf ? at + 1 : at);
        } else if (current >= Namespace && current <= Specifier) {
            head.keywords |= std::uint64_t(1) << (current - Scope);
            ++at;
        } else if (current == '(' && isTypeKeyword(word(at - 1)) && word(at + 1) == '&' &&
                   m_outline.isName(at + 2) && word(at + 3) == '(') {
            // As in `char (&name(...))[2]`, of which NVIDIA's library has a hundred.
            declaration.name = declaration.qualifiers = at + 2;
            ++head.types;
            head.stop = at;
        } else if (current == '*' || current == '&' || current == '~' || current == Scope ||
                   current == Literal) {
            ++at;
        } else {
            head.stop = at;
        }
    }
    return head;
}

} // namespace opwright::pruning
