// Chests and other containers on the ground: opening them, and moving items in and out.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Open& open);
Outcome perform(World& world, Character& character, const action::Take& take);
Outcome perform(World& world, Character& character, const action::Put& put);

/// The same three for a bag in the pack.
Outcome perform(World& world, Character& character, const action::OpenBag& open);
Outcome perform(World& world, Character& character, const action::Unstow& unstow);
Outcome perform(World& world, Character& character, const action::Stow& stow);

} // namespace wildkeep::sim
