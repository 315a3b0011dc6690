// What scripts do with abilities.
#include "script/api_groups.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/known_abilities.hpp"

namespace wildkeep::script {

int cast_ability(lua_State* lua) {
    constexpr std::int64_t work_to_cast = 500;
    constexpr std::int64_t work_for_each_shot = 20;
    World& world = begin_deed(lua).world;
    const EntityId caster = check_entity(lua, 1);
    const Ability& ability =
        check_id(lua, 2, "ability", world.catalog->abilities->all, world.catalog->renames.abilities);
    std::optional<EntityId> target;
    std::optional<Vec> point;
    if (lua_istable(lua, 3)) {
        const Body* self = find_entity(lua, 1);
        point = check_place(lua, 3, self != nullptr ? self->place : Place{}).value_or(Place{}).position;
    } else if (!lua_isnoneornil(lua, 3)) {
        target = check_entity(lua, 3);
    }
    std::int64_t work = work_to_cast;
    for (const AbilityStep& step : ability.timeline) {
        work += work_for_each_shot * std::ssize(step.pattern.entries);
    }
    charge(lua, std::min(work, 10 * work_to_cast));
    return push_result(lua, script_api::cast(world, caster, {std::string{ability.id.text()}, target, point}));
}

int cooldown_left(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const auto* actor = find_entity<Actor>(lua, 1);
    const ContentId ability =
        check_id(lua, 2, "ability", world.catalog->abilities->all, world.catalog->renames.abilities).id;
    const Ticks left = actor != nullptr ? std::max(ready_at(world, *actor, ability) - world.now(), Ticks{}) : Ticks{};
    lua_pushnumber(lua, static_cast<double>(left.count()) / ticks_per_second);
    return 1;
}

} // namespace wildkeep::script
