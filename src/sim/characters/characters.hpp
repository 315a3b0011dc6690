// Players' characters entering, leaving and speaking.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

inline constexpr std::size_t longest_speech = 500;

Outcome obey(World& world, const order::Join& join);
Outcome obey(World& world, const order::Leave& leave);
Outcome perform(World& world, Character& character, const action::Say& say);

/// Brings those in the world into line with the catalog: on ground that exists, with the health that the rules give.
void fit_characters(World& world);

} // namespace wildkeep::sim
