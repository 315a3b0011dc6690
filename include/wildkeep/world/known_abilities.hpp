// Which abilities an actor has, and when each can next be used.
#pragma once

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

struct KnownAbility {
    const Ability* ability = nullptr;
    Tick ready_at; ///< In the past for one that is ready.
};

/// The plain attack, then those of its template or of [player], of its class, of what it wears, and that scripts have
/// granted. None that a script has revoked.
std::vector<KnownAbility> abilities_of(const World& world, const Actor& actor);

Tick ready_at(const World& world, const Actor& actor, ContentId ability);

/// Rounded up.
std::int64_t seconds_to_wait(const World& world, Tick moment);

} // namespace wildkeep
