#pragma once

#include "lookup.h"

namespace opwright::pruning {

/// Any one of its events meets it.
using Condition = std::vector<Key>;

/// Says what must have happened before a library's declaration can matter to the package's code.
class Conditions {
public:
    Conditions(const Outline& outline, Lookup& lookup);

    /// To be asked in the order of the text. A member also waits for its class.
    std::vector<Condition> of(const Declaration& declaration);

private:
    bool awaitClass(Place place);
    bool isDeduced(Place name, Place end) const;
    void awaitClassesIn(Place open, bool onlyDeduced, int depth = 0);
    void awaitName();
    void awaitParameters();
    Key signOf(Place keyword, Word space) const;
    bool isFirstOverload(Key key);

    const Outline& m_outline;
    Lookup& m_lookup;
    const Declaration* m_declaration = nullptr;
    std::vector<Condition> m_found;
    std::unordered_set<Key> m_overloaded; ///< In this branch of the text.
    std::size_t m_branch = 0;
    std::unordered_set<Key> m_signsInUse; ///< The operators that a `using` names.
};

} // namespace opwright::pruning
