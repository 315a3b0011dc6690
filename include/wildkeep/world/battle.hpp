// Casts, projectiles and area effects that are under way. None of it is saved. What has been fired carries all that it
// needs with it, so that neither a reload nor its caster's death can leave it dangling.
#pragma once

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/world/records.hpp"

#include <map>
#include <vector>

namespace wildkeep {

/// More than this wait for the next tick.
inline constexpr std::size_t max_launches_per_tick = 512;
/// In flight and waiting together. More than this are not fired.
inline constexpr std::size_t max_projectiles = 50'000;
inline constexpr std::size_t max_area_effects = 10'000;

/// A position or a velocity in fine parts of a Length.
struct FineVec {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    friend constexpr bool operator==(FineVec, FineVec) = default;
    friend constexpr FineVec operator+(FineVec a, FineVec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr FineVec operator-(FineVec a, FineVec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// Whose side a blow is struck for, which decides whom it can hurt.
struct Allegiance {
    enum class Side : std::uint8_t { players, villagers, wild };

    Side side = Side::wild;
    bool pvp = false;
    EntityId caster{};
    EntityId player{}; ///< The caster, or a worker's employer.
    EntityId mark{};   ///< One whom an NPC means to hit, though its side would spare them.
};

struct Blow {
    Allegiance from;
    ContentId ability;
    std::int32_t damage = 0; ///< Before armour.
    std::int32_t poise_damage = 0;
    Aim aim = Aim::enemy;
    bool hurts = true; ///< Even a blow of no damage is a hit.
    bool ignores_armour = false;
    std::int32_t heal = 0;
    Consequences consequences;
    Vec origin; ///< What it knocks its target away from.
};

/// A blow that lands later in its tick, where nothing is under way that it could upset.
struct DelayedBlow {
    Blow blow;
    EntityId target{};
};

/// The free stretch above one cell, in fine parts.
struct Headroom {
    std::int64_t floor = 0;
    std::int64_t ceiling = 0;
    std::int32_t level = 0;
    bool open_below = false; ///< Nothing is at `floor` but the end of this level.
};

struct Projectile {
    std::uint32_t id = 0;
    ContentId space;
    FineVec position;
    FineVec velocity;
    Headroom room;
    Ballistics flight;
    Tick flies_at; ///< It hovers until then.
    Tick ends_at;
    EntityId quarry{};
    Blow blow;
    ContentId look;
    std::optional<AreaDefinition> burst;

    // What clients were last told, from which they extrapolate.
    Tick told_at;
    Vec3 told_position;
    Vec3 told_velocity;
};

struct PendingLaunch {
    Tick due;
    Projectile projectile;
};

struct AreaEffect {
    Place place;
    Length z = 0;
    Yaw yaw{};
    AreaShape figure;
    Tick lands_at;
    Tick ends_at;
    Blow blow;
    bool in_wind_up = false; ///< An interruption of its caster calls it off.
    bool called_off = false;
    std::vector<EntityId> hit; ///< Sorted.
};

struct Casting {
    ContentId ability;
    Allegiance from;
    EntityId target{};
    Place aim; ///< Where the target last was.
    Yaw yaw{};
    Tick began;
    Tick ends_at;
    Ticks done{-1}; ///< The steps up to this time have been taken.
};

/// One who has hurt an NPC, or whom it has gone for.
struct Threat {
    EntityId attacker{};
    EntityId credited{}; ///< The attacker, or a worker's employer.
    std::int64_t damage = 0;
    std::int64_t taunt = 0; ///< Counts like damage for whom the NPC fights, but earns no loot.
    Tick unreachable_until;

    [[nodiscard]] std::int64_t weight() const { return damage + taunt; }
};

/// What an actor keeps from one moment of a fight to the next.
struct Fighter {
    std::vector<Cooldown> cooldowns; ///< An NPC's; a character's are in its record.
    std::int32_t poise_lost = 0;
    Tick poise_returns_at;
    Tick steady_until;           ///< It cannot be staggered again before this.
    Tick calm_until;             ///< An NPC notices nobody. A player, who has just woken, is neither noticed nor hurt.
    Tick evades_until;           ///< An NPC that has given up takes no damage.
    Tick fighting_until;         ///< A player's character does not leave the world before this.
    std::vector<Threat> threats; ///< An NPC's, oldest first, since it was last unhurt.
};

struct Battle {
    std::map<EntityId, Casting> casts;
    std::map<EntityId, Fighter> fighters;
    std::map<EntityId, Tick> staggered_until; ///< Apart from `fighters`, since few are, and every fight asks.
    std::vector<PendingLaunch> launches;
    std::vector<Projectile> projectiles; ///< Dense: the last takes the place of one that ends.
    std::vector<AreaEffect> areas;
    std::vector<DelayedBlow> delayed;
    std::uint32_t next_projectile = 1;

    // Since the server started.
    std::int64_t launched = 0;
    std::int64_t over_limit = 0;
};

class World;

/// Whether players can hurt each other there. A building follows the map that it stands on.
bool allows_pvp(const World& world, ContentId space);

} // namespace wildkeep
