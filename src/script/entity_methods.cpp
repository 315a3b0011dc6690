// What entities sense and do, and the list of all their methods.
#include "script/api.hpp"
#include "script/api_groups.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/queries.hpp"

#include <cmath>

namespace wildkeep::script {

namespace {

/// The world, and the entity whose method was called.
struct MethodReceiver {
    World& world;
    EntityId id;
};

MethodReceiver doer_of(lua_State* lua) {
    return {begin_deed(lua).world, check_entity(lua, 1)};
}

/// Argument 2, as seen from the entity that is argument 1. Empty if either has gone.
std::optional<Place> destination(lua_State* lua) {
    const Body* body = find_entity(lua, 1);
    return body != nullptr ? check_place(lua, 2, Place{body->place}) : std::nullopt;
}

int take_step(lua_State* lua) {
    const MethodReceiver receiver = doer_of(lua);
    const std::string_view name = check_text(lua, 2);
    for (int i = 0; i <= std::to_underlying(Direction::down); ++i) {
        if (name == name_of(static_cast<Direction>(i))) {
            return push_flag(lua, script_api::step(receiver.world, receiver.id, static_cast<Direction>(i)));
        }
    }
    raise_error(lua, "\"{}\" is not a direction such as north, southwest or up", name);
}

int walk_to(lua_State* lua) {
    const MethodReceiver receiver = doer_of(lua);
    const std::optional<Place> to = destination(lua);
    charge(lua, limits::work_to_search);
    return push_flag(lua, to && script_api::path_to(receiver.world, receiver.id, *to));
}

int stand_still(lua_State* lua) {
    const MethodReceiver receiver = doer_of(lua);
    return push_flag(lua, script_api::stop(receiver.world, receiver.id));
}

int start_fight(lua_State* lua) {
    const MethodReceiver receiver = doer_of(lua);
    return push_flag(lua, script_api::attack(receiver.world, receiver.id, check_entity(lua, 2)));
}

int teleport_to(lua_State* lua) {
    const MethodReceiver receiver = doer_of(lua);
    const std::optional<Place> to = destination(lua);
    charge(lua, limits::work_to_search);
    return push_result(lua, to ? script_api::carry_out(receiver.world, order::Teleport{receiver.id, *to})
                               : fail(Code::not_found, "That is no longer in the world."));
}

template <typename Ending>
int end_entity(lua_State* lua) {

    const MethodReceiver receiver = doer_of(lua);
    charge(lua, limits::work_to_spread_loot);
    return push_result(lua, script_api::carry_out(receiver.world, Ending{receiver.id}));
}

int look_round(lua_State* lua) {
    constexpr const char* kinds[] = {"player", "npc", "drop", "node", nullptr};
    const World& world = begin_deed(lua).world;
    const Body* self = find_entity(lua, 1);
    const double metres = check_within(lua, 2, "the range", 0, limits::look_metres);
    const int kind = lua_isnoneornil(lua, 3) ? -1 : luaL_checkoption(lua, 3, nullptr, kinds);
    lua_newtable(lua);
    if (self == nullptr) {
        return 1;
    }
    const Place& eye = self->place;
    lua_Integer count = 0;
    for (const Body* body : world.entities.near(eye, from_metres(metres))) {
        const bool wanted = body->id != self->id && (kind < 0 || kind == std::to_underlying(body->kind));
        charge(lua, 4 + (wanted ? std::llround(metres) : 0));
        if (wanted && body->place.level == eye.level &&
            line_of_sight(world.ground(eye.space), eye.level, eye.position, body->place.position)) {
            push_entity(lua, body->id);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

int distance_to(lua_State* lua) {
    const std::optional<Place> to = destination(lua);
    const Body* self = find_entity(lua, 1);
    const bool comparable = to && self != nullptr && to->space == self->place.space && to->level == self->place.level;
    const auto squares =
        comparable ? static_cast<double>(distance_squared(self->place.position, to->position)) : HUGE_VAL;
    lua_pushnumber(lua, std::sqrt(squares) / metre);
    return 1;
}

int could_rest(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const std::optional<Place> at = destination(lua);
    const auto* actor = find_entity<Actor>(lua, 1);
    if (!at || actor == nullptr || !world.spaces.contains(at->space)) {
        return push_flag(lua, false);
    }
    const Ground ground = world.ground(at->space);
    const Cell cell = ground.grid->at(at->cell());
    return push_flag(lua, can_stand(ground, walker_of(world, *actor), at->cell()) && !cell.has(Cell::door) &&
                              !cell.has(Cell::warp));
}

} // namespace

std::span<const luaL_Reg> entity_methods() {
    static constexpr luaL_Reg basic[] = {
        {"look", look_round},
        {"distance", distance_to},
        {"can_rest", could_rest},
        {"step", take_step},
        {"path_to", walk_to},
        {"stop", stand_still},
        {"say", speak},
        {"attack", start_fight},
        {"cast", cast_ability},
        {"cooldown", cooldown_left},
        {"tell", tell_player},
        {"send", send_custom},
        {"teleport", teleport_to},
        {"kill", end_entity<order::Kill>},
        {"remove", end_entity<order::Remove>},
        {"prop", get_prop},
        {"props", get_props},
        {"set_prop", set_prop},
        {"has_tag", has_tag},
        {"set_tag", set_tag},
        {"set_level", set_level},
        {"set_timer", set_timer},
        {"cancel_timer", cancel_timer},
        {"count", count_items},
        {"pack", list_pack},
        {"exchange", exchange_items},
        {"storage", open_storage},
        {"equip", wear_item},
        {"unequip", take_off_item},
    };
    static const std::vector<luaL_Reg> all = [] {
        std::vector<luaL_Reg> joined{std::begin(basic), std::end(basic)};
        std::ranges::copy(rule_methods(), std::back_inserter(joined));
        std::ranges::copy(play_methods(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

} // namespace wildkeep::script
