#include "script/api.hpp"

#include "script/api_groups.hpp"
#include "script/prices.hpp"
#include "script/rich_text.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::script {

namespace {

int index_entity(lua_State* lua) {
    const EntityId id = check_entity(lua, 1);
    const std::string_view key = check_text(lua, 2).substr(0, limits::name_bytes);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    const World& world = scene_of(lua).world;
    if (key == "id") {
        lua_pushinteger(lua, static_cast<lua_Integer>(id));
        return 1;
    }
    if (key == "exists") {
        return push_flag(lua, world.entities.find(id) != nullptr);
    }
    const auto field = std::ranges::find(entity_fields(), key, &Field::name);
    if (field == entity_fields().end()) {
        std::vector<std::string_view> names{"id", "exists"};
        std::ranges::transform(entity_fields(), std::back_inserter(names), &Field::name);
        std::ranges::transform(entity_methods(), std::back_inserter(names), &luaL_Reg::name);
        raise_error(lua, "an entity has no \"{}\"{}", key,
                    afford_suggestion(lua, key, names.size()) ? did_you_mean(key, names) : "");
    }
    if (const Body* body = find_entity(lua, 1)) {
        field->push(lua, world, *body);
    }
    return 1;
}

int refuse_assignment(lua_State* lua) {
    raise_text(lua, "an entity's fields are read-only; keep state with set_prop");
}

int describe_entity(lua_State* lua) {
    push_text(lua, fmt::format("entity {}", std::to_underlying(check_entity(lua, 1))));
    return 1;
}

int random_number(lua_State* lua) {
    Random& random = scene_of(lua).world.random.scripts;
    if (lua_gettop(lua) == 0) {
        lua_pushnumber(lua, static_cast<double>(random.next() >> 11U) * 0x1p-53);
        return 1;
    }
    const int last = std::min(lua_gettop(lua), 2);
    charge(lua, price_to_parse(lua, 1) + price_to_parse(lua, last));
    const lua_Integer low = last == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, last);
    luaL_argcheck(lua, low <= high, last, "interval is empty");
    const lua_Unsigned size = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low) + 1;
    const lua_Unsigned offset = size == 0 ? random.next() : random.below(size);
    lua_pushinteger(lua, static_cast<lua_Integer>(static_cast<lua_Unsigned>(low) + offset));
    return 1;
}

int roll_dice(lua_State* lua) {
    World& world = scene_of(lua).world;
    const std::string_view text = check_text(lua, 1);
    const auto dice = Dice::parse(text);
    if (!dice) {
        raise_error(lua, "\"{}\" is not dice: {}", text.substr(0, Dice::max_text_size), dice.error());
    }
    charge(lua, Dice::max_dice / 2);
    lua_pushinteger(lua, dice->roll(world.random.scripts));
    return 1;
}

int game_seconds(lua_State* lua) {
    lua_pushnumber(lua, static_cast<double>(tick_number(scene_of(lua).world.now())) / ticks_per_second);
    return 1;
}

int entity_by_id(lua_State* lua) {
    charge(lua, price_to_parse(lua, 1));
    const auto id = static_cast<EntityId>(luaL_optinteger(lua, 1, 0));
    push_entity(lua, std::as_const(scene_of(lua).world).entities.find(id) != nullptr ? id : EntityId::none);
    return 1;
}

int name_of_item(lua_State* lua) {
    const Catalog& catalog = *scene_of(lua).world.catalog;
    push_text(lua, check_id(lua, 1, "item", catalog.items, catalog.renames.items).name);
    return 1;
}

Outcome spawn_within_limits(Scene& scene, ContentId mobile, const Place& place) {
    if (scene.spawns >= limits::spawns_per_call || scene.spawns_this_tick >= limits::spawns_per_tick) {
        return fail(Code::rate_limited, "Too much has been spawned at once.");
    }
    ++scene.spawns;
    const std::vector<const Body*> near = scene.world.entities.near(place, limits::crowd_metres * metre);
    if (std::ranges::count(near, EntityKind::npc, &Body::kind) >= limits::crowd) {
        return fail(Code::unavailable, "It is too crowded there.");
    }
    ++scene.spawns_this_tick;
    return script_api::carry_out(scene.world, order::Spawn{mobile, place});
}

int spawn_npc(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    const Catalog& catalog = *scene.world.catalog;
    const ContentId mobile = check_id(lua, 1, "mobile", catalog.mobiles, catalog.renames.mobiles).id;
    const std::optional<Place> place = check_place(lua, 2, usual_place(lua));
    const Outcome outcome =
        place ? spawn_within_limits(scene, mobile, *place) : fail(Code::not_found, "That is no longer in the world.");
    if (!outcome) {
        return push_refusal(lua, outcome.error());
    }
    push_entity(lua, outcome->entity);
    return 1;
}

int list_players(lua_State* lua) {
    const World& world = scene_of(lua).world;
    charge(lua, 2 * std::ssize(world.players));
    lua_createtable(lua, static_cast<int>(world.players.size()), 0);
    for (lua_Integer count = 0; const auto& [account, id] : world.players) {
        push_entity(lua, id);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

int player_by_name(lua_State* lua) {
    const World& world = scene_of(lua).world;
    charge(lua, 2 * std::ssize(world.players));
    const Character* found = player_called(world, check_text(lua, 1));
    push_entity(lua, found != nullptr ? found->id : EntityId::none);
    return 1;
}

} // namespace

std::span<const luaL_Reg> world_functions() {
    static constexpr luaL_Reg all[] = {
        {"time", game_seconds},
        {"date", calendar_date},
        {"sky", sky_over},
        {"roll", roll_dice},
        {"find", entity_by_id},
        {"spawn", spawn_npc},
        {"item_name", name_of_item},
        {"biome", biome_under},
        {"trigger", trigger_spawner},
        {"area", describe_area},
        {"is_cleared", is_cleared},
        {"party", list_party},
        {"enter_dungeon", enter_dungeon},
        {"players", list_players},
        {"player", player_by_name},
        {"announce", announce},
        {"store", open_store},
        {"transfer", transfer_items},
        {"door", find_door},
        {"drop", drop_item},
        {"now", real_seconds},
        {"real_date", real_date},
        {"post", post_to_channel},
        {"emit", emit_event},
    };
    return all;
}

void open_api(lua_State* lua) {
    push_functions(lua, world_functions());
    lua_setglobal(lua, "world");
    push_functions(lua, rich_functions());
    lua_setglobal(lua, "rich");
    open_log(lua);

    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, random_number);
    lua_setfield(lua, -2, "random");

    // All light userdata share one metatable, and every one here is an entity.
    constexpr luaL_Reg events[] = {{"__newindex", refuse_assignment}, {"__tostring", describe_entity}};
    lua_pushlightuserdata(lua, nullptr);
    push_functions(lua, events);
    push_functions(lua, entity_methods());
    lua_pushcclosure(lua, index_entity, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushliteral(lua, "entity");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

} // namespace wildkeep::script
