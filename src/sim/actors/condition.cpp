#include "sim/actors/condition.hpp"

#include "sim/actors/actors.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::sim {

namespace {

/// A character is saved as of its last beat. An NPC's beats only keep the agenda from filling with far-off moments.
constexpr Ticks character_beat = std::chrono::seconds{1};
constexpr Ticks npc_beat = std::chrono::seconds{10};

bool is_changing(const Catalog& catalog, const ResourcePool& pool) {
    const ResourceDefinition* resource = catalog.game->resources.find(pool.resource);
    const Scale rate = resource != nullptr ? resource->per_second : 0;
    return rate > 0 ? pool.parts < pool.max * ResourcePool::parts_per_unit : rate < 0 && pool.parts > 0;
}

/// What effects cut off is kept, and given back once the maximum is no longer below what it usually is.
void set_max_health(World& world, Actor& actor, std::int32_t max) {
    const std::int32_t usual = usual_max_health(*world.catalog, actor);
    std::int64_t health = actor.health;
    if (max < std::min(actor.health, usual)) {
        actor.condition.edit().withheld += std::min(actor.health, usual) - max;
    } else if (max >= usual && actor.condition->withheld > 0) {
        health += std::exchange(actor.condition.edit().withheld, 0);
    }
    actor.max_health = max;
    set_health(world, actor, static_cast<std::int32_t>(std::min<std::int64_t>(health, max)));
}

void set_max(ResourcePool& pool, std::int32_t max) {
    constexpr std::int64_t unit = ResourcePool::parts_per_unit;
    const std::int64_t given_back = std::clamp<std::int64_t>((max - pool.max) * unit, 0, pool.withheld);
    const std::int64_t parts = std::min(pool.parts + given_back, max * unit);
    pool.withheld += pool.parts - parts;
    pool.parts = parts;
    pool.max = max;
}

ResourcePool& edit_pool(World& world, Actor& actor, const ResourceDefinition& resource) {
    std::vector<ResourcePool>& pools = edit_condition(world, actor).resources;
    const auto found = std::ranges::find(pools, resource.id, &ResourcePool::resource);
    return found != pools.end() ? *found : pools.emplace_back(starting_pool(*world.catalog, actor, resource));
}

} // namespace

Condition& edit_condition(World& world, Actor& actor) {
    Condition& condition = actor.condition.edit();
    for (ResourcePool& pool : condition.resources) {
        if (const ResourceDefinition* resource = world.catalog->game->resources.find(pool.resource)) {
            pool = pool_of(world, actor, *resource);
        }
    }
    condition.as_of = world.now();
    return condition;
}

void condition_changed(World& world, Actor& actor) {
    if (actor.kind == EntityKind::player) {
        world.entities.note(actor, Change::sheet);
    }
    world.save_soon(actor);
    schedule_condition(world, actor);
}

void schedule_condition(World& world, const Actor& actor) {
    const Catalog& catalog = *world.catalog;
    const bool is_player = actor.kind == EntityKind::player;
    Tick next = Tick::max();
    for_each_effect(catalog, actor, [&](const EffectDefinition& effect, const ActiveEffect& active) {
        const bool repeats = effect.every > Ticks{};
        next = std::min({next, active.ends_at.value_or(next), repeats ? active.acted_at + effect.every : next});
    });
    const auto changes = [&](const ResourcePool& pool) { return is_changing(catalog, pool); };
    if (next != Tick::max() || (is_player && std::ranges::any_of(actor.condition->resources, changes))) {
        const Ticks beat = is_player ? character_beat : npc_beat;
        next = std::min(next, world.now() + beat -
                                  (world.now().time_since_epoch() + Ticks{std::to_underlying(actor.id)}) % beat);
        const std::pair entry{std::max(next, world.now() + Ticks{1}), actor.id};
        world.undo.keep(world.activity.condition_agenda, entry);
        world.activity.condition_agenda.insert(entry);
    }
}

void follow_stats(World& world, Actor& actor) {
    const Catalog& catalog = *world.catalog;
    if (const std::int32_t full = stat_of(catalog, actor, Stat::max_health); full != actor.max_health) {
        set_max_health(world, actor, full);
    }
    for (const ResourcePool& pool : actor.condition->resources) {
        const ResourceDefinition* resource = catalog.game->resources.find(pool.resource);
        if (const std::int32_t max = resource != nullptr ? stat_of(catalog, actor, resource->max) : pool.max;
            max != pool.max) {
            set_max(edit_pool(world, actor, *resource), max);
            condition_changed(world, actor);
        }
    }
    if (Motion* motion = world.activity.motions.find(actor.id);
        motion != nullptr && motion->speed && motion->speed != speed_of(catalog, actor)) {
        motion->speed.reset();
        motion->coasts = 0;
    }
}

std::int32_t add_resource(World& world, Actor& actor, const ResourceDefinition& resource, std::int64_t amount) {
    constexpr std::int64_t unit = ResourcePool::parts_per_unit;
    ResourcePool& pool = edit_pool(world, actor, resource);
    const std::int64_t before =
        std::exchange(pool.parts, std::clamp<std::int64_t>(pool.parts + amount * unit, 0, pool.max * unit));
    condition_changed(world, actor);
    return static_cast<std::int32_t>(pool.parts / unit - before / unit);
}

void resume_condition(World& world, Character& character) {
    if (character.condition->empty()) {
        return;
    }
    Condition& condition = character.condition.edit();
    const Ticks away = world.now() - std::exchange(condition.as_of, world.now());
    for (ActiveEffect& active : condition.effects) {
        active.acted_at += away;
        active.ends_at = active.ends_at.transform([&](Tick end) { return end + away; });
    }
}

void fit_condition(World& world, Actor& actor) {
    const Catalog& catalog = *world.catalog;
    if (actor.kind == EntityKind::player) {
        for (const ResourceDefinition& resource : catalog.game->resources) {
            edit_pool(world, actor, resource);
        }
    }
    if (actor.condition->empty()) {
        return;
    }
    for (ActiveEffect& active : edit_condition(world, actor).effects) {
        active.effect = catalog.renames.effects.follow(active.effect);
        if (const EffectDefinition* effect = catalog.game->effects.find(active.effect)) {
            active.stacks = std::min(active.stacks, effect->max_stacks);
            active.shield =
                std::min(active.shield, times_scale(std::int64_t{effect->absorb} * active.stacks, unit_scale));
            if (!active.ends_at && effect->duration) {
                active.ends_at = world.now() + *effect->duration;
            }
        }
    }
    if (!actor.condition->effects.empty()) {
        world.entities.note(actor, Change::identity);
    }
    follow_stats(world, actor);
    condition_changed(world, actor);
}

} // namespace wildkeep::sim
