// A run outlasts a change of party, and the closing of its instance to make room: the next one begins where it stood.
#pragma once

#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

/// Gives a new instance the progress of all those that its owner, or anyone in the owner's party, has lately been in.
void resume_progress(const World& world, Instance& instance);

/// Before an empty instance is closed to make room. It is kept for as long as the instance would have lingered.
void keep_progress(World& world, const Instance& instance);

void forget_old_progress(World& world);

} // namespace wildkeep::sim
