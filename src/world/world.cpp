#include "wildkeep/world/world.hpp"

#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/dealings.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"
#include "wildkeep/world/wildlife.hpp"

namespace wildkeep {

template class Boxed<Battle>;
template class Boxed<Dungeons>;
template class Boxed<Parties>;
template class Boxed<Wildlife>;
template class Boxed<AutoWalks>;
template class Boxed<Dealings>;

Globals Globals::seeded(std::uint64_t seed) {
    return {.random = {.regions = Random::for_purpose(seed, "regions"),
                       .wandering = Random::for_purpose(seed, "wandering"),
                       .combat = Random::for_purpose(seed, "combat"),
                       .loot = Random::for_purpose(seed, "loot"),
                       .scatter = Random::for_purpose(seed, "scatter"),
                       .scripts = Random::for_purpose(seed, "scripts"),
                       .encounters = Random::for_purpose(seed, "encounters")}};
}

const SpaceDefinition& World::definition(ContentId space) const {
    return *spaces.at(space).definition;
}

Ground World::ground(ContentId space) const {
    const SpaceState& state = spaces.at(space);
    return {state.definition->grid.get(), state.doors};
}

void World::finish_tick() {
    entities.forget_changes();
    events.clear();
}

} // namespace wildkeep
