// What the server says to players about stats, effects, classes and objects.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto rules_phrases = std::to_array<Phrase>({
    {"stat_max_health", "Health"},
    {"stat_damage", "Damage"},
    {"stat_armour", "Armour"},
    {"stat_poise", "Poise"},
    {"stat_speed", "Speed"},
    {"stunned", "You are stunned."},
    {"rooted", "You cannot move."},
    {"silenced", "You are silenced."},
    {"cannot_pay", "{0} needs {1} {2}, and you have {3}."},
    {"no_ally", "{0} is no ally of yours."},
    {"ability_cost", "costs {0}"},
    {"ability_for_allies", "for you or an ally"},
    {"gained_experience", "You gain {0} experience."},
    {"gained_level", "You are now level {0}!"},
    {"gained_ability", "You learn {0}."},
    {"requires_level", "level {0}"},
    {"requires_either", "{0} or {1}"},
    {"looks_requires", "It needs: {0}."},
    {"unfit_to_wear", "You cannot wear {0}. It needs: {1}."},
    {"consumed", "You use {0}."},
    {"no_effect", "{0} would do nothing for you now."},
    {"no_effects", "Nothing affects you."},
    {"effect_time", "{0} s"},
    {"effect_shield", "absorbs {0}"},
    {"looks_effects", "Effects: {0}."},
    {"looks_class", "Class: {0}."},
    {"score_experience", "Experience: {0}."},
    {"score_next_level", "Experience: {0}. The next level is at {1}."},
    {"no_object", "There is nothing like that to use within reach."},
    {"object_used", "You use the {0}."},
    {"looks_usable", "You can use the {0}."},
    {"objects_here", "You can use: {0}."},
    {"too_many_calls", "Too many calls: the limit is {0} a minute."},
    {"tale_you_heal", "You heal {0} for {1}."},
    {"tale_heals_you", "{0} heals you for {1}."},
    {"tale_you_recover", "You recover {0} health."},
    {"tale_you_are_hurt", "You take {0} damage."},
    {"tale_absorbed", "Your shield absorbs {0}."},
    {"tale_effect_on_you", "You are affected by {0}."},
    {"tale_effect_ends", "{0} wears off."},
    {"tale_effect_on", "{0} is affected by {1}."},
});

} // namespace wildkeep
