#include "wildkeep/world/auto_walks.hpp"

#include "wildkeep/world/queries.hpp"

namespace wildkeep {

bool is_under_way(const World& world, EntityId character) {
    return world.auto_walks->walks.contains(character);
}

std::optional<Place> aim_of(const World& world, const action::Walk& walk) {
    if (walk.target == EntityId::none) {
        return walk.to;
    }
    const Body* target = world.entities.find(walk.target);
    return target != nullptr ? std::optional{target->place} : std::nullopt;
}

bool is_at_hand(const World& world, const Character& character, const action::Walk& walk) {
    // One who is walking could be out of reach again by the next tick.
    constexpr Length margin = metre / 2;
    const Body* target = world.entities.find(walk.target);
    const bool moves = target != nullptr && (target->velocity != Vec{} || character.velocity != Vec{});
    const std::optional<Place> aim = aim_of(world, walk);
    return walk.purpose == action::Walk::Purpose::approach && aim && in_reach(world, character.place, *aim) &&
           (!moves || target->kind == EntityKind::drop || target->kind == EntityKind::node ||
            within(character.place.position, aim->position, reach - margin));
}

} // namespace wildkeep
