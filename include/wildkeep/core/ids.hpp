// Identities of live things. Entity and item ids come from one counter and are never reused.
#pragma once

#include <cstdint>

#include "wildkeep/core/enum_names.hpp"

namespace wildkeep {

enum class EntityId : std::uint64_t { none = 0 };
enum class ItemId : std::uint64_t { none = 0 };
enum class AccountId : std::uint64_t { none = 0 };
enum class ConnectionId : std::uint64_t { none = 0 };
/// Names one set of choices in a dialogue, or one state of a trade.
enum class OfferId : std::uint64_t { none = 0 };

enum class EntityKind : std::uint8_t { player, npc, drop, node };
constexpr auto names_of(EntityKind /*entity_kind*/) {
    return name_list({"player", "npc", "drop", "node"});
}

} // namespace wildkeep
