// What the simulation tells of a fight, and frames pass on to those who see its `sector`. Projectiles and areas are not
// entities: these events are all that is told of them.
#pragma once

#include "wildkeep/catalog/sector.hpp"
#include "wildkeep/catalog/tactics.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/declaration.hpp"
#include "wildkeep/protocol/sheet.hpp"

#include <variant>

namespace wildkeep::event {

using protocol::Declaration;

void position_fields(auto& position, auto& visit) {
    visit("x", position.x, protocol::metres);
    visit("y", position.y, protocol::metres);
    visit("z", position.z, protocol::metres);
}

struct Hit {
    static constexpr Declaration about{.name = "hit",
                                       .doc = "A blow has landed. `source` is 0 if nobody dealt it, as with a trap.",
                                       .binary_code = 1,
                                       .batched = true};

    SectorKey sector;
    EntityId source{};
    EntityId target{};
    std::int32_t damage = 0;

    static void fields(auto& self, auto&& visit) {
        visit("source", self.source);
        visit("target", self.target);
        visit("damage", self.damage);
    }
};

struct Death {
    static constexpr Declaration about{.name = "death", .doc = "A player or an NPC has died.", .binary_code = 2};

    SectorKey sector;
    EntityId target{};

    static void fields(auto& self, auto&& visit) { visit("target", self.target); }
};

/// Each says all there is to know, so a client may miss any.
struct ProjectileFlew {
    static constexpr Declaration about{
        .name = "shot",
        .doc = "A projectile's course from `tick` on, in place of any earlier one with its `id`. `gravity` pulls down, "
               "in metres a second squared. It is gone at `ends_at`, if no `shot_end` comes first.",
        .binary_code = 3,
        .batched = true};

    SectorKey sector;
    std::uint32_t projectile = 0; ///< Counts up, and wraps.
    ContentId look;               ///< Its definition's id, or the ability's if it has none.
    Tick tick;
    Tick ends_at;
    Vec3 position;
    Vec3 velocity; ///< In Lengths a second.
    Length gravity = 0;
    Length radius = 0;
    std::int32_t level = 0;
    bool by_player = false;
    bool launched = false;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.projectile);
        visit("look", self.look);
        visit("tick", self.tick);
        visit("ends_at", self.ends_at, {.unit = protocol::Unit::later_tick});
        position_fields(self.position, visit);
        visit("vx", self.velocity.x, protocol::metres);
        visit("vy", self.velocity.y, protocol::metres);
        visit("vz", self.velocity.z, protocol::metres);
        visit("gravity", self.gravity, protocol::metres);
        visit("radius", self.radius, protocol::metres);
        visit("level", self.level);
        visit("by_player", self.by_player);
    }
};

struct ProjectileEnded {
    static constexpr Declaration about{
        .name = "shot_end", .doc = "A projectile has hit something there.", .binary_code = 4, .batched = true};

    SectorKey sector; ///< That of its last ProjectileFlew.
    std::uint32_t projectile = 0;
    Vec3 position;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.projectile);
        position_fields(self.position, visit);
    }
};

struct CastBegan {
    static constexpr Declaration about{
        .name = "cast",
        .doc = "An ability winds up until the tick `lands_at`. The caster is free at `ends_at`, and can use it again "
               "at `ready_at`. A plain attack that lands at once has no such event.",
        .binary_code = 5};

    SectorKey sector;
    EntityId caster{};
    ContentId ability;
    std::string name;
    EntityId target{};
    Yaw yaw{};
    Tick lands_at;
    Tick ends_at;
    Tick ready_at;

    static void fields(auto& self, auto&& visit) {
        visit("source", self.caster);
        visit("target", self.target, protocol::optional);
        visit("ability", self.ability);
        visit("name", self.name);
        visit("yaw", self.yaw);
        visit("lands_at", self.lands_at);
        visit("ends_at", self.ends_at);
        visit("ready_at", self.ready_at);
    }
};

struct AreaPlaced {
    static constexpr Declaration about{.name = "area",
                                       .doc = "A warning until `lands_at`, and the effect from then to `ends_at`. "
                                              "`range` is its outer radius, and `angle` the whole opening of a cone or "
                                              "an arc. `thickness` widens a cone on each side, or is an arc's depth.",
                                       .binary_code = 6};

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

    static void fields(auto& self, auto&& visit) {
        visit("source", self.caster, protocol::optional);
        visit("ability", self.ability);
        visit("shape", self.figure.shape);
        position_fields(self.origin, visit);
        visit("level", self.level);
        visit("yaw", self.yaw);
        visit("angle", self.figure.angle);
        visit("range", self.figure.range, protocol::metres);
        visit("thickness", self.figure.thickness, protocol::metres);
        visit("height", self.figure.height, protocol::metres);
        visit("lands_at", self.lands_at);
        visit("ends_at", self.ends_at);
        visit("by_player", self.by_player);
    }
};

struct CastInterrupted {
    static constexpr Declaration about{"interrupt",
                                       "The cast of `source` is over, and its areas that have not landed never will."};

    SectorKey sector;
    EntityId caster{};

    static void fields(auto& self, auto&& visit) { visit("source", self.caster); }
};

struct Staggered {
    static constexpr Declaration about{"stagger", "`target` cannot act until `ends_at`."};

    SectorKey sector;
    EntityId target{};
    Tick until;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.target);
        visit("ends_at", self.until);
    }
};

struct Healed {
    static constexpr Declaration about{
        .name = "heal", .doc = "An ability, an effect or a script has restored health.", .batched = true};

    SectorKey sector;
    EntityId source{};
    EntityId target{};
    std::int32_t amount = 0;

    static void fields(auto& self, auto&& visit) {
        visit("source", self.source, protocol::optional);
        visit("target", self.target);
        visit("amount", self.amount);
    }
};

struct Absorbed {
    static constexpr Declaration about{
        .name = "absorb", .doc = "Shields have taken this much of a blow. Its `hit` has the rest.", .batched = true};

    SectorKey sector;
    EntityId target{};
    std::int32_t amount = 0;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.target);
        visit("amount", self.amount);
    }
};

struct EffectChanged {
    static constexpr Declaration about{
        "effect", "The effect `id` on `target` has begun or changed, or with 0 `stacks` has ended."};

    SectorKey sector;
    EntityId target{};
    protocol::EffectState effect;
    bool is_new = false;

    static void fields(auto& self, auto&& visit) {
        visit("target", self.target);
        visit("", self.effect);
    }
};

using InFrames = std::variant<Hit, Death, ProjectileFlew, ProjectileEnded, CastBegan, AreaPlaced, CastInterrupted,
                              Staggered, Healed, Absorbed, EffectChanged>;

} // namespace wildkeep::event
