// What clients need to draw a fight. Projectiles and areas are not entities: these events are all that is told of them.
#pragma once

#include "wildkeep/catalog/tactics.hpp"
#include "wildkeep/core/ids.hpp"
#include "wildkeep/world/sector.hpp"

namespace wildkeep::event {

/// Not sent for a plain attack that lands at once.
struct CastBegan {
    SectorKey sector;
    EntityId caster{};
    ContentId ability;
    EntityId target{};
    Yaw yaw{};
    Tick lands_at; ///< Its first step, which ends the wind-up.
    Tick ends_at;  ///< The caster is free again.
    Tick ready_at; ///< The cooldown ends.
};

/// The caster's areas that have not landed never will.
struct CastInterrupted {
    SectorKey sector;
    EntityId caster{};
};

struct Staggered {
    SectorKey sector;
    EntityId target{};
    Tick until;
};

/// A warning until `lands_at`, and from then to `ends_at` the effect itself. Both may be the present tick.
struct AreaPlaced {
    SectorKey sector;
    EntityId caster{}; ///< None for a projectile's burst, which no interruption calls off.
    ContentId ability;
    AreaShape figure;
    Vec3 origin;
    std::int32_t level = 0;
    Yaw yaw{};
    Tick lands_at;
    Tick ends_at;
    bool by_player = false;
};

/// A projectile's launch, or its new course. Each says all there is to know, so a client may miss any.
struct ProjectileFlew {
    SectorKey sector;
    std::uint32_t projectile = 0; ///< Counts up, and wraps.
    ContentId look;               ///< Its definition's id, or the ability's if it has none.
    Vec3 position;                ///< At the end of this tick.
    Vec3 velocity;                ///< In Lengths a second.
    Length gravity = 0;           ///< Downwards, in Lengths a second squared.
    Length radius = 0;
    std::int32_t level = 0;
    Tick ends_at; ///< At the latest.
    bool by_player = false;
    bool launched = false;
};

/// Not sent for one that lasts until its `ends_at`.
struct ProjectileEnded {
    SectorKey sector; ///< That of its last ProjectileFlew.
    std::uint32_t projectile = 0;
    Vec3 position;
};

/// For scripts: the turn of a fighting NPC whose script chooses its abilities.
struct Fights {
    EntityId npc{};
    EntityId target{};
};

} // namespace wildkeep::event
