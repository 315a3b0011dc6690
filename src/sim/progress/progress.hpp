// A character's class, experience and level.
#pragma once

#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::sim {

/// These two change only the record, so the character need not be in the world. The order's own target is not looked
/// at.
Outcome change_trait(const World& world, Character& character, const order::SetClass& set);
Outcome change_trait(const World& world, Character& character, const order::AddExperience& add);
Outcome execute(World& world, const order::SetClass& set);
Outcome execute(World& world, const order::AddExperience& add);

/// For a level that has been set: moves the experience into its range.
void match_experience(const Catalog& catalog, Character& character);

/// After any change to a character's progress or to the catalog: gives it the levels that it has earned, and the gear
/// and stats that go with them.
void follow_progress(World& world, Character& character);

/// The others of the killer's party who are near enough to share in a kill at that place.
std::vector<EntityId> party_members_near(const World& world, EntityId killer, const Place& place);

/// Splits an NPC's experience between its killer and those of their party who are near.
void reward_kill(World& world, const Npc& npc, EntityId killer);

} // namespace wildkeep::sim
