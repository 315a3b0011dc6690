#include "wildkeep/world/world.hpp"

namespace wildkeep {

Clockwork Clockwork::seeded(std::uint64_t seed) {
    return {.regions = Random::for_purpose(seed, "regions"),
            .wandering = Random::for_purpose(seed, "wandering"),
            .combat = Random::for_purpose(seed, "combat"),
            .loot = Random::for_purpose(seed, "loot"),
            .scatter = Random::for_purpose(seed, "scatter"),
            .scripts = Random::for_purpose(seed, "scripts")};
}

const SpaceDefinition& World::definition(ContentId space) const {
    return *spaces.at(space).definition;
}

Ground World::ground(ContentId space) const {
    const SpaceState& state = spaces.at(space);
    return {state.definition->grid.get(), state.doors};
}

void World::save_soon(Body& body) {
    if (!body.drifting) {
        body.drifting = true;
        unsaved.drift.push_back({body.id, now()});
    }
}

void World::finish_tick() {
    entities.forget_changes();
    events.clear();
}

} // namespace wildkeep
