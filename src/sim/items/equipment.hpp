// Wearing items. A worn stack stays in the pack with a flag, so the ledger hears nothing of it.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Equip& equip);
Outcome perform(World& world, Character& character, const action::Unequip& unequip);

/// Takes off what the catalog no longer lets the character wear, and returns its full health.
std::int32_t fit_gear(World& world, Character& character);

/// Brings full health into line with what is worn now. Gaining some heals nothing, or swapping gear would be a cure.
void follow_gear(World& world, Character& character);

} // namespace wildkeep::sim
