#include "sim/combat/effects.hpp"

#include "sim/actors/actors.hpp"
#include "sim/actors/condition.hpp"
#include "sim/combat/damage.hpp"
#include "sim/rules.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/core/tags.hpp"

#include <boost/container/small_vector.hpp>

namespace wildkeep::sim {

namespace {

using Stacking = EffectDefinition::Stacking;
using Moment = event::EffectMoment::Kind;

constexpr std::size_t most_effects = 64;

bool shrugs_off(const Catalog& catalog, const Actor& actor, const EffectDefinition& effect) {
    const auto is_immune_to = [&](std::string_view what) { return is_immune(catalog, actor, what); };
    return std::ranges::any_of(effect.tags, is_immune_to) || (effect.stun && is_immune_to("stun")) ||
           (effect.root && is_immune_to("root")) || (effect.silence && is_immune_to("silence"));
}

bool refuses(const Catalog& catalog, const Actor& actor, const EffectDefinition& effect) {
    return shrugs_off(catalog, actor, effect) || (effect.stacking == Stacking::ignore && has_effect(actor, effect.id));
}

void tell_script(World& world, Moment moment, EntityId actor, const EffectDefinition& effect, EntityId source) {
    if (effect.script) {
        world.events.emplace_back(event::EffectMoment{moment, actor, effect.id, source});
    }
}

void tell_viewers(World& world, const Actor& actor, const EffectDefinition& effect, bool is_new = false) {
    world.events.emplace_back(event::EffectChanged{actor.sector, actor.id, effect_state(actor, effect), is_new});
}

/// Rolls the effect's damage and healing for each stack. The actor may be gone afterwards.
void act(World& world, Actor& actor, const EffectDefinition& effect, const ActiveEffect& active) {
    for (const auto& [resource, amount] : effect.restore) {
        add_resource(world, actor, *world.catalog->game->resources.find(resource),
                     std::int64_t{amount} * active.stacks);
    }
    const auto roll = [&](const Dice& dice) {
        return times_scale(std::int64_t{dice.roll(world.random.combat)} * active.stacks, unit_scale);
    };
    land_blow(world,
              {.from = {.caster = active.source, .player = active.credited},
               .ability = effect.id,
               .damage = roll(effect.damage),
               .aim = Aim::self,
               .hurts = effect.damage.max() > 0 && !world.saving_paused,
               .ignores_armour = true,
               .heal = roll(effect.heal)},
              actor);
}

/// Returns a copy of what the actor now has, or nothing if it has too many effects.
std::optional<ActiveEffect> start_or_renew(World& world, Actor& actor, const EffectDefinition& effect,
                                           const Allegiance& from) {
    Condition& condition = edit_condition(world, actor);
    if (condition.effects.size() >= most_effects) {
        std::erase_if(condition.effects, [&](const ActiveEffect& one) {
            return world.catalog->game->effects.find(one.effect) == nullptr;
        });
    }
    auto active = std::ranges::find_if(condition.effects, [&](const ActiveEffect& one) {
        return one.effect == effect.id && (effect.stacking != Stacking::per_source || one.source == from.caster);
    });
    const bool is_new = active == condition.effects.end();
    if (is_new && condition.effects.size() >= most_effects) {
        return std::nullopt;
    }
    if (is_new) {
        active = condition.effects.insert(active, {.effect = effect.id, .stacks = 0, .acted_at = world.now()});
    }
    if (actor.kind == EntityKind::npc && condition.own_max_health == 0) {
        condition.own_max_health = actor.max_health;
    }
    const Tick start = effect.stacking == Stacking::extend ? active->ends_at.value_or(world.now()) : world.now();
    active->ends_at = effect.duration.transform([&](Ticks duration) { return start + duration; });
    active->source = from.caster;
    active->credited = from.player;
    active->stacks = std::min(active->stacks + 1, effect.max_stacks);
    active->shield = times_scale(std::int64_t{effect.absorb} * active->stacks, unit_scale);

    follow_stats(world, actor);
    condition_changed(world, actor);
    tell_viewers(world, actor, effect, is_new);
    if (is_new) {
        tell_script(world, Moment::start, actor.id, effect, from.caster);
    }
    return *active;
}

void hinder(World& world, const Actor& actor, const EffectDefinition& effect) {
    const auto cast = world.battle->casts.find(actor.id);
    if (effect.stun ||
        (effect.silence && cast != world.battle->casts.end() && cast->second.ability != Abilities::plain_attack())) {
        interrupt_cast(world, actor.id);
    }
    if (effect.stun) {
        world.activity.harvests.erase(actor.id);
    }
}

void tend_effects(World& world, EntityId id) {
    const auto has_run_out = [&](const ActiveEffect& active) {
        return active.ends_at && *active.ends_at <= world.now();
    };
    auto* actor = world.entities.find<Actor>(id);
    if (actor == nullptr || actor->condition->empty()) {
        return;
    }
    boost::container::small_vector<std::pair<const EffectDefinition*, ActiveEffect>, 4> due;
    for (ActiveEffect& active : edit_condition(world, *actor).effects) {
        const EffectDefinition* effect = world.catalog->game->effects.find(active.effect);
        if (effect != nullptr && effect->every > Ticks{} &&
            (world.now() >= active.acted_at + effect->every || has_run_out(active))) {
            active.acted_at = world.now();
            due.emplace_back(effect, active);
        }
    }
    for (const auto& [effect, active] : due) {
        if (actor != nullptr && has_effect(*actor, active.effect)) { // An earlier one may have killed it.
            tell_script(world, Moment::tick, id, *effect, active.source);
            act(world, *actor, *effect, active);
            actor = world.entities.find<Actor>(id);
        }
    }
    if (actor != nullptr) {
        // One whose definition has gone waits for it, so that its script hears of the end.
        end_effects(world, *actor, [&](const ActiveEffect& active, const EffectDefinition* effect) {
            return effect != nullptr && has_run_out(active);
        });
        world.save_soon(*actor);
        schedule_condition(world, *actor);
    }
}

} // namespace

bool would_take_effect(const World& world, const Actor& actor, const EffectDefinition& effect) {
    if (refuses(*world.catalog, actor, effect)) {
        return false;
    }
    if (!effect.is_instant()) {
        return actor.condition->effects.size() < most_effects || has_effect(actor, effect.id);
    }
    const bool dispels = !effect.dispel.empty() && has_effect_tagged(*world.catalog, actor, effect.dispel);
    const auto has_room = [&](const ResourceAmount& part) {
        const ResourcePool pool = pool_of(world, actor, *world.catalog->game->resources.find(part.resource));
        return pool.parts != (part.amount > 0 ? pool.max * ResourcePool::parts_per_unit : 0);
    };
    return dispels || effect.script || effect.damage.max() > 0 ||
           (effect.heal.max() > 0 && actor.health < actor.max_health) || std::ranges::any_of(effect.restore, has_room);
}

bool add_effect(World& world, Actor& actor, const EffectDefinition& effect, const Allegiance& from) {
    if (refuses(*world.catalog, actor, effect)) {
        return false;
    }
    if (!effect.dispel.empty()) {
        dispel(world, actor, effect.dispel);
    }
    if (effect.is_instant()) {
        tell_script(world, Moment::start, actor.id, effect, from.caster);
    } else if (!start_or_renew(world, actor, effect, from)) {
        return false;
    }
    hinder(world, actor, effect);
    if (effect.harmful && from.caster != EntityId::none && from.caster != actor.id) {
        note_offence(world, from, actor, 0);
    }
    if (effect.every == Ticks{} && effect.acts()) {
        act(world, actor, effect, {.source = from.caster, .credited = from.player});
    }
    return true;
}

int end_effects(World& world, Actor& actor, const EffectFilter& ends) {
    const auto definition = [&](const ActiveEffect& active) {
        return world.catalog->game->effects.find(active.effect);
    };
    const auto stays = [&](const ActiveEffect& active) { return !ends(active, definition(active)); };
    if (std::ranges::all_of(actor.condition->effects, stays)) {
        return 0;
    }
    Condition& condition = edit_condition(world, actor);
    std::vector<ActiveEffect> ended;
    std::ranges::remove_copy_if(condition.effects, std::back_inserter(ended), stays);
    std::erase_if(condition.effects, std::not_fn(stays));
    follow_stats(world, actor);
    for (const ActiveEffect& active : ended) {
        if (const EffectDefinition* effect = definition(active)) {
            tell_viewers(world, actor, *effect);
            tell_script(world, Moment::end, actor.id, *effect, active.source);
        }
    }
    if (condition.effects.empty()) {
        condition.own_max_health = 0;
    }
    condition_changed(world, actor);
    return static_cast<int>(ended.size());
}

int dispel(World& world, Actor& actor, std::string_view tag) {
    return end_effects(world, actor, [&](const ActiveEffect& /*active*/, const EffectDefinition* effect) {
        return effect != nullptr && has_tag_under(effect->tags, tag);
    });
}

std::int32_t absorb(World& world, Actor& actor, std::int32_t damage) {
    const auto is_shield = [&](const ActiveEffect& active) {
        return active.shield > 0 && world.catalog->game->effects.find(active.effect) != nullptr;
    };
    if (damage == 0 || std::ranges::none_of(actor.condition->effects, is_shield)) {
        return damage;
    }
    std::int32_t left = damage;
    for (ActiveEffect& active : edit_condition(world, actor).effects) {
        if (is_shield(active)) {
            const std::int32_t taken = std::min(left, active.shield);
            left -= taken;
            active.shield -= taken;
            active.stacks = active.shield > 0 ? active.stacks : 0;
        }
    }
    world.events.emplace_back(event::Absorbed{actor.sector, actor.id, damage - left});
    end_effects(world, actor,
                [](const ActiveEffect& active, const EffectDefinition* /*effect*/) { return active.stacks == 0; });
    condition_changed(world, actor);
    return left;
}

void reset_condition(World& world, Actor& actor) {
    end_effects(world, actor, [](const ActiveEffect& /*active*/, const EffectDefinition* effect) {
        return effect != nullptr && !effect->survives_death;
    });
    if (!actor.condition->resources.empty()) {
        for (ResourcePool& pool : edit_condition(world, actor).resources) {
            const ResourceDefinition* resource = world.catalog->game->resources.find(pool.resource);
            pool = resource != nullptr ? starting_pool(*world.catalog, actor, *resource) : pool;
        }
        condition_changed(world, actor);
    }
}

void run_effects(World& world) {
    auto& agenda = world.activity.condition_agenda;
    while (!agenda.empty() && agenda.begin()->first <= world.now()) {
        tend_effects(world, agenda.extract(agenda.begin()).value().second);
    }
}

Outcome execute(World& world, const order::AddEffect& add) {
    auto* actor = world.entities.find<Actor>(add.target);
    const EffectDefinition* effect = world.catalog->game->effects.find(add.effect);
    if (actor == nullptr || effect == nullptr) {
        return actor == nullptr ? no_such("player or NPC", add.target)
                                : fail(Code::not_found, "There is no effect \"{}\".", add.effect);
    }
    TRY(check_can_save(world));
    const std::string name{display_name(world, *actor)};
    world.save(*actor);
    if (!add_effect(world, *actor, *effect, allegiance_of(world, add.source))) {
        return fail(Code::forbidden, "{} does not take effect on {}.", effect->name, name);
    }
    return done("Gave {} to {}.", effect->name, name);
}

Outcome execute(World& world, const order::RemoveEffects& remove) {
    auto* actor = world.entities.find<Actor>(remove.target);
    if (actor == nullptr) {
        return no_such("player or NPC", remove.target);
    }
    const int ended =
        !remove.tag.empty()
            ? dispel(world, *actor, remove.tag)
            : end_effects(world, *actor, [&](const ActiveEffect& active, const EffectDefinition* /*effect*/) {
                  return !remove.effect || active.effect == remove.effect;
              });
    if (ended == 0) {
        return fail(Code::not_found, "{} has no such effect.", opening_name(world, *actor));
    }
    world.save(*actor);
    return done("Ended {} effect{} of {}.", ended, ended == 1 ? "" : "s", display_name(world, *actor));
}

} // namespace wildkeep::sim
