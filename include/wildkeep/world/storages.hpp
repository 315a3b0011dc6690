// Questions about what players keep outside their packs: in storages, in containers and on the ground.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/world/records.hpp"

#include <string_view>
#include <vector>

namespace wildkeep {

inline constexpr std::string_view lost_and_found = "lost_and_found";

/// Empty for a storage that the character has nothing in.
const std::vector<Stack>& stored_in(const Character& character, std::string_view storage);

/// "5 x Apple, Sword and 3 more".
std::string list_briefly(const Catalog& catalog, const std::vector<Stack>& stacks);

/// Whether a container holds anything that a player put there.
bool has_deposits(const Stack& container);

/// Whether a spawn's drop is a container that has been used, and so could not simply be made again.
inline bool has_been_used(const Stack& container) {
    return container.filled_at || !container.contents.empty();
}

} // namespace wildkeep
