// Making and ending items, and putting them in a pack or a container.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// The only way that an item comes into being. The caller must put the stack somewhere.
[[nodiscard]] Stack make_stack(World& world, const ItemAmount& amount, const Particulars& particulars = {});

/// Makes what one roll of `loot` gives.
[[nodiscard]] std::vector<Stack> roll_stacks(World& world, const Loot& loot);

/// The only way that one ends, with all that it holds. The caller must then let go of the stack.
void end_stack(World& world, const Stack& stack);

/// Takes `quantity`, which is less than all, out of `stack` as a stack of its own.
[[nodiscard]] Stack split_stack(World& world, Stack& stack, std::int32_t quantity);

/// A part of one of a list's stacks, found but not yet taken.
struct Portion {
    std::size_t index = 0;
    Stack sample; ///< The stack, with the portion's quantity.
};

/// With no quantity, the whole stack. Fails for a stack that is not there, is dormant or has too few.
Result<Portion> find_portion(const World& world, const std::vector<Stack>& stacks, ItemId id,
                             std::optional<std::int32_t> quantity);

[[nodiscard]] Stack take_portion(World& world, std::vector<Stack>& stacks, const Portion& portion);

/// How much of `stack` a list of at most `capacity` stacks has room for.
std::int32_t room_in(const Catalog& catalog, const std::vector<Stack>& stacks, std::int32_t capacity,
                     const Stack& stack);

/// Merges a stackable item with its like, and gives each of any other kind a place of its own. There must be room.
void stow_in(World& world, std::vector<Stack>& stacks, Stack stack);

/// The same two for a character's pack.
std::int32_t room_for(const World& world, const Character& character, const Stack& stack);
void stow(World& world, Character& character, Stack stack);

void pack_changed(World& world, const Character& character);

} // namespace wildkeep::sim
