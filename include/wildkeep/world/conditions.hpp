// Questions about an actor's effects and resources.
#pragma once

#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/protocol/sheet.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep {

/// Calls `visit` with the definition and the state of each. One whose definition has gone does nothing.
void for_each_effect(const Catalog& catalog, const Actor& actor, auto visit) {
    for (const ActiveEffect& active : actor.condition->effects) {
        if (const EffectDefinition* effect = catalog.game->effects.find(active.effect)) {
            visit(*effect, active);
        }
    }
}

/// A stun counts as the other two as well.
struct Hindrances {
    bool stunned = false;
    bool rooted = false;
    bool silenced = false;
};

Hindrances hindrances_of(const Catalog& catalog, const Actor& actor);

bool has_effect(const Actor& actor, ContentId effect);
bool has_effect_tagged(const Catalog& catalog, const Actor& actor, std::string_view tag);
/// Whether its template is immune to a tag, or to one of the words such as "stun".
bool is_immune(const Catalog& catalog, const Actor& actor, std::string_view to);

/// What several sources have given counts as one. It has 0 stacks if the actor does not have it.
protocol::EffectState effect_state(const Actor& actor, const EffectDefinition& effect, bool in_detail = false);
/// Oldest first.
std::vector<protocol::EffectState> effect_states(const Catalog& catalog, const Actor& actor, bool in_detail = false);

/// As a new actor has it.
ResourcePool starting_pool(const Catalog& catalog, const Actor& actor, const ResourceDefinition& resource);
/// As it is at this tick.
ResourcePool pool_of(const World& world, const Actor& actor, const ResourceDefinition& resource);
/// In whole units.
std::int32_t resource_of(const World& world, const Actor& actor, const ResourceDefinition& resource);

struct Ability;

/// For an ability that is for allies or oneself: whether little of it would be wasted on that one.
bool is_of_use_to(const Catalog& catalog, const Actor& ally, const Ability& ability);

/// The first part of a cost that the actor cannot pay, or null.
const ResourceAmount* unpaid_part(const World& world, const Actor& actor, std::span<const ResourceAmount> cost);

} // namespace wildkeep
