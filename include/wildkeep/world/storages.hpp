// Questions about what players keep outside their packs: in storages, in containers and on the ground.
#pragma once

#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/protocol/replies.hpp"
#include "wildkeep/world/records.hpp"

#include <string_view>
#include <vector>

namespace wildkeep {

inline constexpr std::string_view lost_and_found = "lost_and_found";
inline constexpr std::string_view bank_storage = "bank";
/// What can be bought back. With the space in its name, no script can open it.
inline constexpr std::string_view sold_lately = "sold lately";

/// Empty for a storage that the character has nothing in.
const std::vector<Stack>& stored_in(const Character& character, std::string_view storage);

/// A stack as clients see it. It must not be dormant.
protocol::PackItem pack_item(const Catalog& catalog, const Stack& stack);
/// A pack or a container as clients see it, which is without its dormant stacks.
std::vector<protocol::PackItem> pack_items(const Catalog& catalog, const std::vector<Stack>& stacks);

/// "5 x Apple, Sword and 3 more".
std::string list_briefly(const Catalog& catalog, const std::vector<Stack>& stacks);

/// Whether a container holds anything that a player put there.
bool has_deposits(const Stack& container);

/// Whether a spawn's drop is a container that has been used, and so could not simply be made again.
inline bool has_been_used(const Stack& container) {
    return container.filled_at || !container.contents.empty();
}

} // namespace wildkeep
