// Players' characters entering and leaving.
#pragma once

#include "sim/rules.hpp"

namespace wildkeep::sim {

Outcome execute(World& world, const order::Join& join);
Outcome execute(World& world, const order::Leave& leave);
Outcome execute(World& world, const order::Rename& rename);
Outcome execute(World& world, const order::Amend& amend);
Outcome perform(World& world, Character& character, const action::Ignore& ignore);

/// If the name is new, what knew the character by the old one follows it, and scripts run. The character
/// may be away. Returns its id, and as the text a warning for staff, if there is one.
Done take_name(World& world, Character& character, const std::string& name);

/// At the end of a tick: takes out those whose players left in a fight, once that is over or they have stayed a minute.
void end_lingering(World& world);

/// Refuses what a muted, frozen, stunned or rooted character may not do.
Result<> check_restraint(const World& world, const Character& character, const Action& action);

/// A new character with its starting items, which is not in the world.
Character make_character(World& world, AccountId account, std::string name);

/// The newest state of a character that is away: as staff left it earlier in this tick, which is then no longer on its
/// way to storage, or else `saved`.
std::optional<Character> take_latest(World& world, AccountId account, const Character* saved);

/// Brings those in the world into line with the catalog: on ground that exists, with the health that the rules give.
void fit_characters(World& world);

Outcome execute(World& world, const order::Deliver& deliver);

/// For an actor that need not be in the world. The order's own target is not looked at.
Done change_trait(const World& world, Actor& actor, const order::SetLevel& set);
Done change_trait(const World& world, Actor& actor, const order::SetTag& set);
Done change_trait(const World& world, Actor& actor, const order::SetProp& set);

Outcome execute(World& world, const order::SetLevel& set);
Outcome execute(World& world, const order::SetTag& set);
Outcome execute(World& world, const order::SetProp& set);

} // namespace wildkeep::sim
