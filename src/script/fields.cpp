// What a script reads from an entity with a dot.
#include "script/api.hpp"
#include "wildkeep/catalog/rules.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::script {

namespace {

void push_kind(lua_State* lua, const World& /*world*/, const Body& body) {
    push_text(lua, name_of(body.kind));
}

void push_template(lua_State* lua, const World& /*world*/, const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        push_text(lua, npc->mobile.text());
    } else if (const auto* drop = Entities::as<GroundDrop>(body)) {
        push_text(lua, drop->stack.item.text());
    } else if (const auto* node = Entities::as<ResourceNode>(body)) {
        push_text(lua, node->item.text());
    }
}

template <Length Vec::* Axis>
void push_coordinate(lua_State* lua, const World& /*world*/, const Body& body) {
    lua_pushnumber(lua, to_metres(body.place.position.*Axis));
}

template <std::int32_t Actor::* Number>
void push_vital(lua_State* lua, const World& /*world*/, const Body& body) {
    if (const auto* actor = Entities::as<Actor>(body)) {
        lua_pushinteger(lua, actor->*Number);
    }
}

template <bool Hindrances::* Flag>
void push_hindrance(lua_State* lua, const World& world, const Body& body) {
    if (const auto* actor = Entities::as<Actor>(body)) {
        charge(lua, 2 * std::ssize(actor->condition->effects));
        push_flag(lua, hindrances_of(*world.catalog, *actor).*Flag);
    }
}

void push_current_room(lua_State* lua, const World& world, const Body& body) {
    // One that has just died may have been in an instance that closed in the same tick.
    if (!world.spaces.contains(body.place.space)) {
        return;
    }
    charge(lua, std::ssize(world.definition(body.place.space).rooms));
    if (const Room* room = room_at(world, body.place)) {
        push_room(lua, *room);
    }
}

void push_home(lua_State* lua, const World& /*world*/, const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        push_area(lua, npc->home);
    }
}

void push_employer(lua_State* lua, const World& /*world*/, const Body& body) {
    if (const auto* npc = Entities::as<Npc>(body)) {
        push_entity(lua, npc->employer);
    }
}

void push_target(lua_State* lua, const World& world, const Body& body) {
    if (const auto fight = world.activity.fights.find(body.id); fight != world.activity.fights.end()) {
        push_entity(lua, fight->second.target);
    }
}

void push_class(lua_State* lua, const World& world, const Body& body) {
    const auto* actor = Entities::as<Actor>(body);
    if (const CharacterClass* own = actor != nullptr ? class_of(*world.catalog, *actor) : nullptr) {
        push_text(lua, own->id.text());
    }
}

void push_experience(lua_State* lua, const World& world, const Body& body) {
    if (const auto* character = Entities::as<Character>(body)) {
        lua_pushinteger(lua, character->progress->experience);
    } else if (const auto* npc = Entities::as<Npc>(body)) {
        lua_pushinteger(lua, world.catalog->game->of_mobile(npc->mobile).experience);
    }
}

void push_dropped(lua_State* lua, const World& /*world*/, const Body& body) {
    if (const auto* drop = Entities::as<GroundDrop>(body)) {
        push_item(lua, drop->stack);
    }
}

} // namespace

std::span<const Field> entity_fields() {
    static constexpr Field all[] = {
        {"x", push_coordinate<&Vec::x>},
        {"y", push_coordinate<&Vec::y>},
        {"floor", [](lua_State* lua, const World&, const Body& body) { lua_pushinteger(lua, body.place.level); }},
        {"space", [](lua_State* lua, const World&, const Body& body) { push_text(lua, body.place.space.text()); }},
        {"kind", push_kind},
        {"name",
         [](lua_State* lua, const World& world, const Body& body) { push_text(lua, display_name(world, body)); }},
        {"template", push_template},
        {"level", push_vital<&Actor::level>},
        {"health", push_vital<&Actor::health>},
        {"max_health", push_vital<&Actor::max_health>},
        {"moving", [](lua_State* lua, const World& world,
                      const Body& body) { push_flag(lua, script_api::is_moving(world, body.id)); }},
        {"target", push_target},
        {"room", push_current_room},
        {"home", push_home},
        {"employer", push_employer},
        {"item", push_dropped},
        {"class", push_class},
        {"experience", push_experience},
        {"stunned", push_hindrance<&Hindrances::stunned>},
        {"rooted", push_hindrance<&Hindrances::rooted>},
        {"silenced", push_hindrance<&Hindrances::silenced>},
    };
    return all;
}

} // namespace wildkeep::script
