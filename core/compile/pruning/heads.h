#pragma once

#include "declarations.h"

namespace opwright::pruning {

/// What stands before a declaration's parameters, value or body.
struct Head {
    Place stop = 0; ///< The token after it, or 0 if it is not understood.
    int types = 0;  ///< The last name counts too.
    bool isOperator = false;
    bool isDestructor = false;
    bool isDeduced = false;
    bool isEmitted = false; ///< An attribute has it compiled although nothing uses it.
    std::uint64_t keywords = 0;

    bool has(Keyword keyword) const { return (keywords >> (keyword - Scope) & 1) != 0; }
};

class HeadReader {
public:
    HeadReader(const Outline& outline, Vocabulary& vocabulary);

    /// Reads from the declaration's first token, and notes its templates and its name in it.
    Head read(Declaration& declaration) const;
    Place afterAttributes(Place at) const;
    /// Whether an attribute among these tokens has a function compiled in any case.
    bool hasEmitting(Place from, Place end) const;

private:
    Word word(Place place) const { return m_outline.wordAt(place); }
    bool hasWord(Word wanted, Place from, Place end) const;
    Place afterConstraint(Place at) const;
    Place afterTemplateHeads(Place at) const;
    Place readName(Place at, Place afterLastName, Declaration& declaration, Head& head) const;

    const Outline& m_outline;
    std::vector<Word> m_emitting;
    Word m_kernel;
    Word m_device;
};

} // namespace opwright::pruning
