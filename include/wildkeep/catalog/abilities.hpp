// Abilities, with their projectiles, patterns and areas.
#pragma once

#include "wildkeep/catalog/definitions.hpp"
#include "wildkeep/catalog/stat_changes.hpp"
#include "wildkeep/catalog/tactics.hpp"
#include "wildkeep/core/dice.hpp"
#include "wildkeep/core/tick.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace wildkeep {

/// Flight is worked out in this many parts of a Length, since a tick's gravity or turn is less than a few whole ones.
inline constexpr std::int64_t fine_per_length = 1024;

inline constexpr std::int32_t max_pattern_size = 128;
inline constexpr std::int32_t max_timeline_steps = 64;

struct AreaDefinition {
    ContentId id; ///< Empty for one that is written where it is used.
    AreaShape figure;
    Vec3 offset;            ///< Forward, to the right, and up.
    bool at_target = false; ///< Else at the caster.
    Ticks duration{};       ///< How long after landing it still catches those who come in.
};

/// Speeds are in fine parts a tick, and accelerations in fine parts a tick squared.
struct Ballistics {
    enum class Behavior : std::uint8_t { straight, homing, delayed_homing, arc };

    Behavior behavior = Behavior::straight;
    std::int32_t initial_speed = 0;
    std::int32_t max_speed = 0;
    std::int32_t acceleration = 0;
    std::int32_t gravity = 0;
    std::int32_t homing_acceleration = 0; ///< Zero: only `max_turn` limits a turn.
    Yaw max_turn{};                       ///< In one tick.
    Length radius = 0;
    Ticks hover{};
    Ticks lifetime{}; ///< After hovering.

    [[nodiscard]] bool homes() const { return behavior == Behavior::homing || behavior == Behavior::delayed_homing; }
};

struct ProjectileDefinition {
    ContentId id;
    Ballistics flight;
    std::optional<AreaDefinition> burst; ///< Where it ends.
};

struct PatternEntry {
    Vec3 offset; ///< Forward, to the right, and up; in world space east, south and up.
    Yaw yaw{};
    Yaw pitch{}; ///< Upwards.
    Ticks delay{};
};

struct ShotPattern {
    ContentId id;
    std::vector<PatternEntry> entries{PatternEntry{}};
    bool relative_to_caster = true;
    bool share_homing_target = true;
};

/// What a step does to each whom it reaches, beside damage and healing.
struct Consequences {
    ContentId effect;
    ContentId dispel; ///< A tag.
    Length knockback = 0;

    [[nodiscard]] bool empty() const { return !effect && !dispel && knockback == 0; }
};

/// One moment of an ability. It reaches its target directly, shoots, or covers an area.
struct AbilityStep {
    Ticks at{};
    Aim aim = Aim::enemy;
    bool hurts = true;
    std::optional<Dice> damage; ///< Empty for the caster's own.
    std::int32_t poise_damage = 0;
    Dice heal;
    StatValues per_stat; ///< Scales of the caster's stats, which are added to its damage and its healing.
    Consequences consequences;
    std::optional<ProjectileDefinition> projectile;
    ShotPattern pattern;
    std::optional<AreaDefinition> area;

    [[nodiscard]] bool strikes() const { return !projectile && !area; }
};

struct Ability {
    ContentId id;
    std::string name;
    std::string description;
    Ticks cooldown{}; ///< From the start of the cast.
    Ticks recovery{}; ///< After the last step, before the caster can do anything else.
    Length range = 0;
    Length min_range = 0;              ///< For NPCs: not at a target that is nearer.
    std::int32_t below_health = 100;   ///< For NPCs: only at or below this percentage.
    std::vector<AbilityStep> timeline; ///< In order of time, and never empty.

    Aim aim = Aim::enemy;
    std::vector<ResourceAmount> cost;
    ContentId script; ///< Need not exist.

    [[nodiscard]] bool needs_target() const;
};

struct Abilities {
    Definitions<Ability> all; ///< The plain attack is always one of them.
    std::vector<ContentId> of_players;
    std::set<ContentId> pvp_maps;
    Length longest_notice = 0; ///< Of any mobile that may start a fight.

    [[nodiscard]] const Ability& attack() const { return *all.find(plain_attack()); }

    static ContentId plain_attack();

    /// The `script_id` that stands for the built-in enemy.
    static ContentId monster();
};

struct MobileTemplate;

/// Whether its NPCs start fights, unless they are hired or a script directs them.
bool is_hostile(const MobileTemplate& mobile);

/// A ring that faces outwards, starting straight ahead and going clockwise.
std::vector<PatternEntry> circle_pattern(std::int32_t count, Length radius, Length height);

/// A row from left to right, centred on the caster.
std::vector<PatternEntry> line_pattern(std::int32_t count, Length spacing, Length height);

/// A fan from left to right, whose outermost two are `angle` apart.
std::vector<PatternEntry> cone_pattern(std::int32_t count, Yaw angle, Length height);

inline constexpr Length body_height = metre * 18 / 10;

/// Whether a figure covers someone whose feet are at `offset` from its origin. The edge counts.
bool covers(const AreaShape& figure, Yaw facing, Vec3 offset);

} // namespace wildkeep
