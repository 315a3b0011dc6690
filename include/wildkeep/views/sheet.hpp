// A character's class, stats, resources and effects, for frames, GMCP and typed commands alike.
#pragma once

#include "wildkeep/protocol/sheet.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

protocol::CharacterSheet character_sheet(const Catalog& catalog, const Character& character);

/// Those of which it can have any.
std::vector<protocol::ResourceState> resource_states(const World& world, const Actor& actor);

/// "Poison x2 (5 s)".
std::string describe_effect(const World& world, const protocol::EffectState& effect);

} // namespace wildkeep
