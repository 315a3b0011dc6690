// What text players have set out to do. Like routes, it is not saved.
#pragma once

#include "wildkeep/world/input.hpp"

#include <map>

namespace wildkeep {

class World;

struct AutoWalk {
    action::Walk walk;
    Vec goal; ///< Where its route ends. With any other route, the player has chosen to do something else.
    Tick began;
    Tick aimed; ///< When the route was asked for.
};

struct Following {
    EntityId leader{};
    Place last_seen;
};

struct AutoWalks {
    std::map<EntityId, AutoWalk> walks;
    std::map<EntityId, Following> followers;
};

/// Whether a typed walk of the character's is unfinished.
bool is_under_way(const World& world, EntityId character);

/// Where a walk leads as things stand. Empty if what it approaches has gone.
std::optional<Place> aim_of(const World& world, const action::Walk& walk);

/// Whether an approach has brought the character near enough, or need not begin.
bool is_at_hand(const World& world, const Character& character, const action::Walk& walk);

} // namespace wildkeep
