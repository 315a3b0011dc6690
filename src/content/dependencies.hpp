// Orders definitions that name others of their kind, and finds the loops and the chains that are too long.
#pragma once

#include "content/names.hpp"

#include <span>

namespace wildkeep::content {

/// The most links in a chain of base ids, nested NPC lists or nested loot tables.
inline constexpr std::size_t max_chain = 64;

struct Dependency {
    std::size_t target = 0; ///< A position among the definitions.
    Value where;
};

struct Ordered {
    std::size_t index = 0;
    bool sound = true; ///< False if it leads into a loop or too long a chain, which has been reported once.
};

/// Every definition, each sound one after all that it depends on. `what` names the links, as in "base_id".
std::vector<Ordered> dependency_order(std::span<const Definition> definitions,
                                      std::span<const std::vector<Dependency>> dependencies, std::string_view what);

} // namespace wildkeep::content
