#pragma once

#include "lookup.h"
#include "prune.h"

namespace opwright::pruning {

enum class Fate : std::uint8_t {
    Dropped,
    Kept,
    /// A class is only declared. A function gets a body that fails the compile if it is emitted.
    Hollow
};

struct Reached {
    std::vector<Fate> fates; ///< Of the outline's declarations.
    /// The names that this code can look up as functions in torch's namespace `at`, whether or not
    /// the text has them.
    std::unordered_set<Word> operators;
};

/// What the package's own code can reach, by any chain of names.
Reached reachedIn(const Outline& outline, Vocabulary& vocabulary, const Options& options);

} // namespace opwright::pruning
