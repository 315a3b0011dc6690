// Wearing items. A worn stack stays in the pack with a flag, so the ledger hears nothing of it.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Equip& equip);
Outcome perform(World& world, Character& character, const action::Unequip& unequip);

/// Takes off what the catalog, or its class or level, no longer lets the character wear.
void fit_gear(World& world, Character& character);

} // namespace wildkeep::sim
