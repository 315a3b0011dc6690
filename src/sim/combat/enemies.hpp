// How an NPC fights: it notices a player or is hit, moves as its role says, picks abilities, and at last goes home.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

/// How much further than it can fight from an attacker lets its target get.
inline constexpr Length parting_margin = 6 * metre;

/// Whether it starts fights with players.
bool is_hostile(const World& world, const Npc& npc);

/// It is the players who look for enemies, so that those whom nobody is near cost nothing.
void notice_players(World& world);

/// Has an NPC that is in no fight turn on whoever hit it.
void provoke(World& world, Npc& npc, EntityId attacker);

/// Has it choose its target, and moves it for one tick of its fight. False if it gives up.
bool pursue(World& world, Npc& npc, Fight& fight, const Actor* target);

/// Has it evade now, and returns true, if it would die unable to come to its attackers or to land a single blow.
bool evades_death(World& world, Npc& npc, EntityId attacker);

/// True three times a second, on ticks that differ from one actor to the next.
bool is_time_to_choose(const World& world, EntityId actor);

/// Casts the first of its abilities that is ready and fits, if there is one.
bool use_ability(World& world, Npc& npc, Actor& target);

} // namespace wildkeep::sim
