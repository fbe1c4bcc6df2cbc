#pragma once

#include "tokens.h"

#include <string>

namespace opwright::pruning {

struct Pruned {
    /// A source file in which no macro is expanded again. Empty if the text is not understood.
    std::string code;
    /// The names by which the code could call torch's operators, also those that the text lacks.
    std::vector<std::string> operators;
};

struct Options {
    OwnerOf ownerOf;
    /// Classes and namespaces of torch's to do without, as NAME or as NAMESPACE::NAME. Code that
    /// needs one then fails to compile.
    std::vector<std::string> heavy;
    std::size_t deviceEnd = 0; ///< The text before this is only for the compiler of kernels.
};

/// Takes what a preprocessor has made of a source, or several such texts in the branches of an #if.
/// Leaves out the libraries' declarations that the package's code cannot reach. All that stays
/// keeps its file and line.
Pruned pruned(std::string_view text, const Options& options);

} // namespace opwright::pruning
