// Moving items in and out of packs, storages and containers. A step that fails leaves things half done, so each is
// taken inside a Transaction.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep::sim {

/// A list of stacks in the world: a character's pack or one of its storages, or what a container on the ground holds.
struct Inventory {
    EntityId entity{};
    std::string_view storage;
};

/// With no quantity, the whole stack. `by` is the character who does it.
Result<StackInTransit> withdraw(World& world, const Inventory& from, ItemId id, std::optional<std::int32_t> quantity,
                                EntityId by, Reason why);

/// Fails unless there is room for it all. In a container it is then a deposit of `by`.
Result<> deposit(World& world, const Inventory& to, StackInTransit loose, EntityId by);

/// The same with no look at the room, which the caller must take afterwards. A container goes into no other.
Result<> put_in(World& world, const Inventory& to, StackInTransit loose, EntityId by);

/// Both steps, in a transaction of their own. Returns a copy of what moved.
Result<Stack> move_item(World& world, const Inventory& from, const Inventory& to, ItemId id,
                        std::optional<std::int32_t> quantity, EntityId by, Reason why);

/// The stacks of a storage, which is made if need be. Call `storage_changed` afterwards.
std::vector<Stack>& edit_storage(Character& character, std::string_view storage);
void storage_changed(World& world, Character& character, std::string_view storage);

void contents_changed(World& world, const GroundDrop& container);

} // namespace wildkeep::sim
