// Loading only what one definition's loot depends on, which takes about as long in a huge world as in a small one.
#pragma once

#include "wildkeep/content/load.hpp"
#include "wildkeep/document/tree.hpp"

namespace wildkeep::content {

/// The trees of a world's data files, by path.
using SourceTrees = std::map<std::string, const document::Node*>;

struct Excerpt {
    std::shared_ptr<const Catalog> catalog; ///< Good for odds, and for nothing else. Null after an error.
    std::vector<document::PinnedDiagnostic> diagnostics;
};

/// With every template and table called `id`, and all that they inherit from or roll.
Excerpt load_loot_excerpt(const SourceTrees& trees, std::string_view id);

} // namespace wildkeep::content
