// Starting quests, counting their objectives, passing their stages and giving their rewards.
//
// A quest's whole state is in its character's record, beside the pack, so a reward and the mark that it has been given
// are always saved together. Nothing here looks at a quest that the character is not on.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/world/quests.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Abandon& abandon);

enum class WhenFull : bool { refuse, keep_waiting };

/// For use in a Transaction. What waits is in the lost and found.
Result<> apply_story_actions(World& world, EntityId id, const StoryActions& actions, const Reason& why,
                             WhenFull when_full);

enum class Earner : bool { self, party_member };

/// Counts towards each of the character's present objectives that asks for this. Returns those that it did.
std::vector<const Objective*> credit(World& world, EntityId id, ObjectiveKind kind, ContentId target,
                                     std::int32_t amount = 1, Earner earner = Earner::self);

/// After the hooks: credits the tick's kills, and looks again at those whose pack or place has changed.
void advance_quests(World& world);

} // namespace wildkeep::sim
