// Making and ending items, and putting them in a pack.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// The only way that an item comes into being. The caller must put the stack somewhere.
[[nodiscard]] Stack make_stack(World& world, const ItemAmount& amount);

/// The only way that one ends. The caller must then let go of the stack.
void end_stack(World& world, const Stack& stack);

/// Takes `quantity`, which is less than all, out of `stack` as a stack of its own.
[[nodiscard]] Stack split_stack(World& world, Stack& stack, std::int32_t quantity);

/// How much of `amount` the pack has room for.
std::int32_t room_for(const World& world, const Character& character, const ItemAmount& amount);

/// Merges a stackable item with its like, and gives each of any other kind a place of its own. There must be room.
void stow(World& world, Character& character, Stack stack);

void pack_changed(World& world, const Character& character);

} // namespace wildkeep::sim
