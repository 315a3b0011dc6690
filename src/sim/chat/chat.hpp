// Players' words: aloud, to one player and on channels. The host limits how often each player speaks.
#pragma once

#include "sim/rules.hpp"
#include "wildkeep/core/player_name.hpp"

namespace wildkeep::sim {

inline constexpr std::size_t longest_speech = 500;

Outcome perform(World& world, Character& character, const action::Say& say);
Outcome perform(World& world, Character& character, const action::Emote& emote, bool by_staff);
Outcome perform(World& world, Character& character, const action::Tell& tell, bool by_staff);
Outcome perform(World& world, Character& character, const action::TellBack& tell, bool by_staff);
Outcome perform(World& world, Character& character, const action::Chat& chat, bool by_staff);
Outcome perform(World& world, Character& character, const action::Listen& listen);

/// As a character enters the world, and as it leaves.
void open_channels(World& world, const Character& character);
void close_channels(World& world, const Character& character);

/// Puts a guest's new name in the groups that have its old one, for the guest and for all who are in the world. No
/// group is merged with one that is in use.
void follow_in_channels(World& world, Character& guest, const NameChange& change);

} // namespace wildkeep::sim
