// What the server says to players about equipment.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto gear_phrases = std::to_array<Phrase>({
    {"equipped", "You equip {0}."},
    {"equipped_instead", "You equip {0} in place of {1}."},
    {"unequipped", "You take off {0}."},
    {"cannot_equip", "{0} cannot be equipped."},
    {"already_equipped", "{0} is already equipped."},
    {"not_equipped", "{0} is not equipped."},
    {"no_longer_fits", "You can no longer wear {0}, so it is back in your pack."},
    {"marked_equipped", "{0} (equipped)"},
    {"nothing_equipped", "You have nothing equipped."},
    {"your_equipment", "You have equipped:"},
    {"your_stats", "Health {0} of {1}, armour {2}, poise {3}, damage {4} to {5}."},
    {"bonus_armour", "{0} armour"},
    {"bonus_poise", "{0} poise"},
    {"bonus_damage", "{0} damage"},
    {"bonus_damage_percent", "{0}% damage"},
    {"bonus_health", "{0} health"},
    {"bonus_ability", "grants {0}"},
});

} // namespace wildkeep
