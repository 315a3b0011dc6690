// Who has hurt an NPC, and how much. That decides whom it fights, and who gets the credit when it dies.
#pragma once

#include "sim/rules.hpp"

#include <functional>

namespace wildkeep::sim {

void add_threat(World& world, const Npc& npc, const Allegiance& from, std::int32_t damage);

/// Puts the target first among the NPC's threats.
void taunt(World& world, const Npc& npc, EntityId target);

/// The NPC prefers anyone else for a while.
void note_unreachable(World& world, const Npc& npc, EntityId target);

/// Whether this attacker is one whom it has found out of its reach, or such attackers have taken half of its health.
bool is_worn_down_from_afar(const World& world, const Npc& npc, EntityId attacker);

/// Whom it should fight in place of `current`, of those that `is_candidate` takes; null for nobody. `current` is null
/// if that one is no use to it.
const Actor* greater_threat(const World& world, const Npc& npc, const Actor* current,
                            const std::function<bool(const Actor&)>& is_candidate);

/// Of the party, player or NPC that has done most damage, the one who did most. Those who have gone do not count.
EntityId credited_with(const World& world, const Npc& npc);

/// It breaks off, has all its health again, and takes no damage for a time.
void evade(World& world, Npc& npc, Ticks time);

} // namespace wildkeep::sim
