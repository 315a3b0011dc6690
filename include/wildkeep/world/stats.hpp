// An actor's stats, from its template or class, its level, what it wears and its effects. Only maxima are ever stored,
// so the rest follows a reload by itself.
#pragma once

#include "wildkeep/catalog/stat_changes.hpp"
#include "wildkeep/core/scale.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

struct CharacterClass;
struct Rank;
struct Requirements;

struct Stats {
    std::int32_t armour = 0;
    std::int32_t poise = 0;
    std::int32_t damage_bonus = 0;
    Scale damage_scale = unit_scale;

    /// What a roll of the damage dice comes to in this actor's hands, before the target's armour.
    [[nodiscard]] std::int32_t damage(std::int32_t rolled) const {
        return times_scale(std::int64_t{rolled} + damage_bonus, damage_scale);
    }
};

/// Allocates nothing, since each hit asks.
Stats stats_of(const Catalog& catalog, const Actor& actor);
std::int32_t stat_of(const Catalog& catalog, const Actor& actor, Stat stat);
/// As it would be with no effects.
std::int32_t usual_max_health(const Catalog& catalog, const Actor& actor);
/// In Lengths a tick over plain ground; 0 for one who is rooted or stunned.
Length speed_of(const Catalog& catalog, const Actor& actor);

/// Null for an NPC, and for a character with no class that the catalog has.
const CharacterClass* class_of(const Catalog& catalog, const Actor& actor);

/// From what it wears, each once.
std::vector<ContentId> granted_abilities(const World& world, const Actor& actor);

Rank rank_of(const Catalog& catalog, const Npc& npc);

/// For a new NPC that has its level, standing and outfit, from a roll of its template's hits. At least 1.
std::int32_t scaled_health(const Catalog& catalog, const Npc& npc, std::int32_t rolled);

/// In the order of their slots.
std::vector<const Stack*> worn_by(const Catalog& catalog, const Character& character);

/// Where it is worn; empty for an item that cannot be.
std::string_view slot_of(const Catalog& catalog, const Stack& stack);

bool suits_class_and_level(const Character& character, const Requirements& requirements);
/// With its stats too. For a stack that has a slot.
bool may_wear(const Catalog& catalog, const Character& character, const Stack& stack);

/// What wearing it gives, such as "+2 armour, +5 health", in the world's language; empty for nothing.
std::string describe_bonuses(const Catalog& catalog, const Stack& stack);
/// What its wearer must be, such as "Cleric or Mage, level 2"; empty for nothing.
std::string describe_requirements(const Catalog& catalog, const Stack& stack);

} // namespace wildkeep
