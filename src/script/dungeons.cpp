// The functions of `world` that concern spawners, dungeons and parties.
#include "wildkeep/catalog/dungeons.hpp"
#include "script/api_groups.hpp"
#include "script/script_set.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/dungeons.hpp"
#include "wildkeep/world/parties.hpp"

namespace wildkeep::script {

namespace {

/// The entity at `index`, or else the hook's first argument. Null if it has gone, or its space has.
const Body* entity_or_subject(lua_State* lua, int index) {
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_pop(lua, 1);
        push_entity(lua, scene_of(lua).subject);
    }
    const Body* body = find_entity(lua, index);
    return body != nullptr && scene_of(lua).world.spaces.contains(body->place.space) ? body : nullptr;
}

const SpaceEncounters* haunt_around(lua_State* lua, const Body& body) {
    const Catalog& catalog = *scene_of(lua).world.catalog;
    const SpaceEncounters* in_space = catalog.dungeons->by_space.find(original_space(catalog, body.place.space));
    if (in_space != nullptr) {
        charge(lua, std::ssize(in_space->encounter_rooms));
    }
    return in_space;
}

} // namespace

int trigger_spawner(lua_State* lua) {
    Scene& scene = begin_deed(lua);
    const std::string spawner{check_text(lua, 1).substr(0, limits::text_bytes)};
    const Body* body = entity_or_subject(lua, 2);
    if (body == nullptr) {
        return push_gone(lua);
    }
    haunt_around(lua, *body);
    const Outcome outcome = script_api::carry_out(scene.world, order::TriggerSpawner{body->place.space, spawner});
    if (!outcome && outcome.error().code == Code::not_found) {
        charge(lua, limits::text_bytes); // It has looked for a suggestion.
    }
    return push_result(lua, outcome);
}

int describe_area(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const Body* body = entity_or_subject(lua, 1);
    if (body == nullptr) {
        return 0;
    }
    const auto set_id = [&](const char* key, ContentId id) {
        if (id) {
            push_text(lua, id.text());
            lua_setfield(lua, -2, key);
        }
    };
    lua_createtable(lua, 0, 3);
    if (const std::int32_t level = area_level(world, body->place); level > 0) {
        lua_pushinteger(lua, level);
        lua_setfield(lua, -2, "level");
    }
    if (const Instance* instance = find_instance(world, body->place.space)) {
        set_id("dungeon", instance->dungeon);
        set_id("encounter", instance->encounter);
    }
    return 1;
}

int is_cleared(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const std::string_view wanted = check_text(lua, 1).substr(0, limits::text_bytes);
    const Body* body = entity_or_subject(lua, 2);
    const SpaceEncounters* in_space = body != nullptr ? haunt_around(lua, *body) : nullptr;
    if (in_space == nullptr) {
        return 0;
    }
    const std::string in_building = fmt::format("{}::{}", in_space->id, wanted);
    for (const ContentId id : in_space->encounter_rooms) {
        const std::optional<Room>& room = world.catalog->dungeons->encounter_rooms.find(id)->room;
        if (room && (room->id.text() == wanted || room->id.text() == in_building)) {
            const EncounterRoomState* state = find_encounter_room_state(world, {body->place.space, id});
            return push_flag(lua, state != nullptr && state->cleared);
        }
    }
    return 0;
}

int list_party(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const Party* party = party_of(world, check_entity(lua, 1));
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const PartyMember& member : party != nullptr ? std::span{party->members} : std::span<const PartyMember>{}) {
        if (world.entities.find(member.character) != nullptr) {
            push_entity(lua, member.character);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

int enter_dungeon(lua_State* lua) {
    constexpr std::int64_t highest_area_level = 1'000'000;
    Scene& scene = begin_deed(lua);
    const DungeonDefinitions& dungeons = *scene.world.catalog->dungeons;
    order::EnterDungeon enter{
        .target = check_entity(lua, 1),
        .dungeon = check_id(lua, 2, "dungeon", dungeons.instanced, scene.world.catalog->renames.spaces).id};
    if (!lua_isnoneornil(lua, 3)) {
        check_keys(lua, 3, "an area", {"level", "encounter"});
        if (lua_getfield(lua, 3, "level") != LUA_TNIL) {
            enter.level = static_cast<std::int32_t>(check_whole(lua, -1, "level", 1, highest_area_level));
        }
        if (lua_getfield(lua, 3, "encounter") != LUA_TNIL) {
            enter.encounter = check_id(lua, -1, "encounter", dungeons.encounters).id;
        }
    }
    return push_result(lua, script_api::carry_out(scene.world, enter));
}

void ScriptSet::react_to_dungeons(World& world, const Event& event) {
    if (const auto* spawned = std::get_if<event::EnemySpawned>(&event)) {
        for (Script* rule : rules_) {
            if (world.entities.find(spawned->npc) != nullptr) {
                run(world, rule, {Hook::enemy_spawned, spawned->npc, {spawned->spawner.text()}});
            }
        }
    } else if (const auto* cleared = std::get_if<event::RoomCleared>(&event)) {
        for (const EntityId player : cleared->players) {
            cue_player(world, {Hook::room_cleared, player, {&cleared->room}});
        }
    } else if (const auto* entered = std::get_if<event::EnteredDungeon>(&event)) {
        cue_player(world, {Hook::enter_dungeon, entered->character, {entered->dungeon.text(), entered->is_new}});
    }
}

} // namespace wildkeep::script
