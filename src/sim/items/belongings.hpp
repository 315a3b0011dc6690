// What players leave in the world: the limits on it, and the lost and found that it goes to when its container ends.
#pragma once

#include "sim/items/pack.hpp"

namespace wildkeep::sim {

Outcome perform(World& world, Character& character, const action::Reclaim& reclaim);
Outcome execute(World& world, const order::Forget& forget);

/// Adds a drop to what its dropper and its depositors have in the world, or with -1 takes it off.
void count_belongings(World& world, const GroundDrop& drop, std::int32_t sign);

/// Fails unless the lost and found could take all the character's deposits, and `more` stacks.
Result<> check_lost_and_found_has_room(const World& world, EntityId character, std::ptrdiff_t more);

/// Fails if the character has dropped too much, here or anywhere.
Result<> check_litter(const World& world, const Character& character);

enum class Litter : bool { ends, is_returned };

/// Ends a drop's stack, but sends each deposit in it to its depositor's lost and found. The caller removes the drop.
void end_or_return(World& world, const GroundDrop& drop, const Reason& why, Litter litter = Litter::ends);

/// Gives a character that is not yet in the world what was returned to it while it was away.
void take_undelivered(World& world, Character& character);

/// At login.
void tell_of_storages(World& world, const Character& character);

} // namespace wildkeep::sim
