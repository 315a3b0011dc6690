// What the server says to players about fights.
#pragma once

#include "wildkeep/catalog/phrases.hpp"

namespace wildkeep {

inline constexpr auto combat_phrases = std::to_array<Phrase>({
    {"no_such_ability", "You have no ability called \"{0}\"."},
    {"ability_not_ready", "{0} is ready again in {1} s."},
    {"still_casting", "You are in the middle of something."},
    {"staggered", "You are staggered."},
    {"needs_target", "{0} needs a target."},
    {"cannot_hurt", "You cannot hurt {0}."},
    {"evades", "{0} cannot get at you, so it breaks off and recovers."},
    {"casting", "You use {0}."},
    {"ability_ready", "{0} (cast {1}): {2} m, ready"},
    {"ability_waiting", "{0} (cast {1}): {2} m, ready in {3} s"},
});

} // namespace wildkeep
