// Carries saved state from the ids that definitions had to those that they have.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// For a character that is not among the entities. The caller must see that it is saved.
void follow_renames(World& world, Character& character);

/// For all that the world holds, before it is fitted to a new catalog. Where an id has state of its own already, that
/// stands, and its former id's is left for the fitting to clear away.
void follow_renames(World& world);

/// After the fitting: forgets what was left.
void forget_former_ids(World& world);

/// The ids in a character's journal and sales, and in what shops are short of.
void follow_play_renames(const Renames& renames, Character& character);
void follow_stock_renames(World& world);

} // namespace wildkeep::sim
