// The step in which a party fights until a room is cleared, and what it shares with the expectation about rooms.
#pragma once

#include "scenario/play.hpp"
#include "wildkeep/catalog/dungeons.hpp"

namespace wildkeep::scenario {

/// The room with that id that has spawners, in the space where the character is.
Checked<const EncounterRoom*> find_room_to_clear(const World& world, const Character& character,
                                                 const std::string& room);

Checked<> clear_room(Play& play, Client& client, const std::string& room);

} // namespace wildkeep::scenario
