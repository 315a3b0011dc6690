#include "wildkeep/world/conditions.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/core/tags.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep {

Hindrances hindrances_of(const Catalog& catalog, const Actor& actor) {
    Hindrances all;
    for_each_effect(catalog, actor, [&](const EffectDefinition& effect, const ActiveEffect& /*active*/) {
        all.stunned = all.stunned || effect.stun;
        all.rooted = all.rooted || effect.stun || effect.root;
        all.silenced = all.silenced || effect.stun || effect.silence;
    });
    return all;
}

bool has_effect(const Actor& actor, ContentId effect) {
    return std::ranges::count(actor.condition->effects, effect, &ActiveEffect::effect) > 0;
}

bool has_effect_tagged(const Catalog& catalog, const Actor& actor, std::string_view tag) {
    return std::ranges::any_of(actor.condition->effects, [&](const ActiveEffect& active) {
        const EffectDefinition* effect = catalog.game->effects.find(active.effect);
        return effect != nullptr && has_tag_under(effect->tags, tag);
    });
}

bool is_immune(const Catalog& catalog, const Actor& actor, std::string_view to) {
    const auto* npc = Entities::as<Npc>(actor);
    return npc != nullptr && std::ranges::any_of(catalog.game->of_mobile(npc->mobile).immune,
                                                 [&](const std::string& family) { return falls_under(to, family); });
}

protocol::EffectState effect_state(const Actor& actor, const EffectDefinition& effect, bool in_detail) {
    protocol::EffectState state{.id = effect.id, .name = effect.name, .harmful = effect.harmful};
    std::int64_t shield = 0;
    for (const ActiveEffect& active : actor.condition->effects) {
        if (active.effect == effect.id) {
            state.stacks += active.stacks;
            state.ends_at = std::max(state.ends_at, active.ends_at);
            shield += active.shield;
        }
    }
    if (in_detail) {
        state.description = effect.description;
        state.shield = static_cast<std::int32_t>(std::min<std::int64_t>(shield, max_scaled));
    }
    return state;
}

std::vector<protocol::EffectState> effect_states(const Catalog& catalog, const Actor& actor, bool in_detail) {
    std::vector<protocol::EffectState> states;
    for_each_effect(catalog, actor, [&](const EffectDefinition& effect, const ActiveEffect& /*active*/) {
        if (std::ranges::count(states, effect.id, &protocol::EffectState::id) == 0) {
            states.push_back(effect_state(actor, effect, in_detail));
        }
    });
    return states;
}

ResourcePool starting_pool(const Catalog& catalog, const Actor& actor, const ResourceDefinition& resource) {
    const std::int32_t max = stat_of(catalog, actor, resource.max);
    return {resource.id, std::min(resource.start.value_or(max), max) * ResourcePool::parts_per_unit, max};
}

ResourcePool pool_of(const World& world, const Actor& actor, const ResourceDefinition& resource) {
    const Condition& condition = *actor.condition;
    const auto found = std::ranges::find(condition.resources, resource.id, &ResourcePool::resource);
    if (found == condition.resources.end()) {
        return starting_pool(*world.catalog, actor, resource);
    }
    const std::int64_t ticks = std::clamp<std::int64_t>((world.now() - condition.as_of).count(), 0, INT32_MAX);
    ResourcePool pool = *found;
    pool.parts =
        std::clamp<std::int64_t>(pool.parts + ticks * resource.per_second, 0, pool.max * ResourcePool::parts_per_unit);
    return pool;
}

std::int32_t resource_of(const World& world, const Actor& actor, const ResourceDefinition& resource) {
    return static_cast<std::int32_t>(pool_of(world, actor, resource).parts / ResourcePool::parts_per_unit);
}

bool is_of_use_to(const Catalog& catalog, const Actor& ally, const Ability& ability) {
    // A heal is worth it once half of its least would count, or half of the ally's health is gone.
    const auto needs = [&](std::int32_t heal) {
        return ally.health < ally.max_health && ally.max_health - ally.health >= std::min(heal, ally.max_health) / 2;
    };
    const auto helps = [&](const AbilityStep& step) {
        const EffectDefinition* effect = catalog.game->effects.find(step.consequences.effect);
        const bool only_heals =
            effect != nullptr && effect->heal.max() > 0 && effect->changes.empty() && effect->absorb == 0;
        return step.aim == Aim::enemy || (step.heal.max() > 0 && needs(step.heal.min())) ||
               (step.consequences.dispel && has_effect_tagged(catalog, ally, step.consequences.dispel.text())) ||
               (effect != nullptr && !has_effect(ally, effect->id) && (!only_heals || needs(effect->heal.min())));
    };
    return ability.script || std::ranges::any_of(ability.timeline, helps);
}

const ResourceAmount* unpaid_part(const World& world, const Actor& actor, std::span<const ResourceAmount> cost) {
    const auto found = std::ranges::find_if(cost, [&](const ResourceAmount& part) {
        return resource_of(world, actor, *world.catalog->game->resources.find(part.resource)) < part.amount;
    });
    return found != cost.end() ? &*found : nullptr;
}

} // namespace wildkeep
