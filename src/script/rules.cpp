// The methods about stats, resources, effects, classes and experience.
#include "script/api_groups.hpp"
#include "script/values.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/sim/script_api.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::script {

namespace {

constexpr std::int64_t work_to_affect = 200;

const Catalog& catalog_of(lua_State* lua) {
    return *scene_of(lua).world.catalog;
}

/// Argument 1, charged for going through its pack and its effects. Null if it has gone.
const Actor* inspected_actor(lua_State* lua) {
    const auto* actor = find_entity<Actor>(lua, 1);
    const auto* character = find_entity<Character>(lua, 1);
    charge(lua, 8 + (actor != nullptr ? 2 * std::ssize(actor->condition->effects) : 0) +
                    (character != nullptr ? std::ssize(character->pack) / 2 : 0));
    return actor;
}

/// For a change to argument 1, after which all its stats are worked out again.
World& begin_affecting(lua_State* lua) {
    inspected_actor(lua);
    charge(lua, work_to_affect);
    return scene_of(lua).world;
}

/// From the options that are argument 3.
EntityId check_source(lua_State* lua, std::initializer_list<std::string_view> options = {"source"}) {
    if (lua_isnoneornil(lua, 3)) {
        return EntityId::none;
    }
    check_keys(lua, 3, "the last argument", options);
    return lua_getfield(lua, 3, "source") != LUA_TNIL ? check_entity(lua, -1) : EntityId::none;
}

std::int32_t check_amount(lua_State* lua, int index, std::int64_t min) {
    return static_cast<std::int32_t>(
        std::llround(check_within(lua, index, "an amount", static_cast<double>(min), limits::quantity)));
}

const EffectDefinition& check_effect(lua_State* lua) {
    return check_id(lua, 2, "effect", catalog_of(lua).game->effects, catalog_of(lua).renames.effects);
}

const ResourceDefinition& check_resource(lua_State* lua) {
    return check_id(lua, 2, "resource", catalog_of(lua).game->resources);
}

int deal_damage(lua_State* lua) {
    const Scene& scene = scene_of(lua);
    const EntityId victim = check_entity(lua, 1);
    const std::int32_t amount = check_amount(lua, 2, 0);
    const EntityId source = check_source(lua, {"source", "armour"});
    const bool through_armour =
        lua_istable(lua, 3) && lua_getfield(lua, 3, "armour") != LUA_TNIL && lua_toboolean(lua, -1) != 0;
    const std::int64_t work_before = scene.work_this_tick;
    const Result<std::int32_t> taken = script_api::damage(begin_affecting(lua), victim, amount, source, through_armour);
    const bool has_slain = taken && std::as_const(scene.world).entities.find(victim) == nullptr;
    charge(lua, scene.work_this_tick - work_before +
                    (has_slain ? limits::work_to_spread_loot : 0)); // With that of on_damage.
    if (!taken) {
        return push_refusal(lua, taken.error());
    }
    lua_pushinteger(lua, *taken);
    return 1;
}

int can_hurt(lua_State* lua) {
    charge(lua, limits::work_per_deed);
    return push_flag(lua, script_api::can_hurt(scene_of(lua).world, check_entity(lua, 1), check_entity(lua, 2)));
}

int restore_health(lua_State* lua) {
    const std::int32_t amount = check_amount(lua, 2, 0);
    lua_pushinteger(lua, script_api::heal(begin_deed(lua).world, check_entity(lua, 1), amount, check_source(lua)));
    return 1;
}

int knock_back(lua_State* lua) {
    const Body* self = find_entity(lua, 1);
    const std::optional<Place> from = self != nullptr ? check_place(lua, 2, Place{self->place}) : std::nullopt;
    const Length distance = from_metres(check_within(lua, 3, "the distance", 0, limits::look_metres));
    charge(lua, limits::work_to_search);
    return push_flag(
        lua, from && script_api::knock_back(scene_of(lua).world, check_entity(lua, 1), from->position, distance));
}

int give_effect(lua_State* lua) {
    const order::AddEffect add{check_entity(lua, 1), check_effect(lua).id, check_source(lua)};
    return push_result(lua, script_api::carry_out(begin_affecting(lua), add));
}

int remove_effect(lua_State* lua) {
    const order::RemoveEffects remove{check_entity(lua, 1), check_effect(lua).id};
    return push_flag(lua, script_api::carry_out(begin_affecting(lua), remove).has_value());
}

int dispel_effects(lua_State* lua) {
    const order::RemoveEffects remove{.target = check_entity(lua, 1), .tag = check_name(lua, 2, "a tag")};
    return push_flag(lua, script_api::carry_out(begin_affecting(lua), remove).has_value());
}

int is_affected(lua_State* lua) {
    const ContentId effect = check_effect(lua).id;
    const Actor* actor = inspected_actor(lua);
    return push_flag(lua, actor != nullptr && has_effect(*actor, effect));
}

int list_effects(lua_State* lua) {
    const World& world = scene_of(lua).world;
    const Actor* actor = inspected_actor(lua);
    lua_newtable(lua);
    lua_Integer count = 0;
    if (actor != nullptr) {
        for_each_effect(*world.catalog, *actor, [&](const EffectDefinition& effect, const ActiveEffect& active) {
            charge(lua, limits::work_per_deed);
            lua_createtable(lua, 0, 6);
            set_text(lua, "id", effect.id.text());
            set_integer(lua, "stacks", active.stacks);
            set_integer(lua, "shield", active.shield);
            push_flag(lua, effect.harmful);
            lua_setfield(lua, -2, "harmful");
            push_entity(lua, active.source);
            lua_setfield(lua, -2, "source");
            if (active.ends_at) {
                lua_pushnumber(lua, std::chrono::duration<double>{*active.ends_at - world.now()}.count());
                lua_setfield(lua, -2, "seconds");
            }
            lua_rawseti(lua, -2, ++count);
        });
    }
    return 1;
}

int read_stat(lua_State* lua) {
    const GameRules& game = *catalog_of(lua).game;
    const Stat stat = game.index_of(check_id(lua, 2, "stat", game.stats));
    const Actor* actor = inspected_actor(lua);
    if (actor == nullptr) {
        return 0;
    }
    const std::int32_t value = stat_of(catalog_of(lua), *actor, stat);
    stat == Stat::speed ? lua_pushnumber(lua, shown_value(stat, value)) : lua_pushinteger(lua, value);
    return 1;
}

int read_resource(lua_State* lua) {
    const ResourceDefinition& resource = check_resource(lua);
    const Actor* actor = inspected_actor(lua);
    if (actor == nullptr) {
        return 0;
    }
    lua_pushinteger(lua, resource_of(scene_of(lua).world, *actor, resource));
    return 1;
}

int change_resource(lua_State* lua) {
    const ResourceDefinition& resource = check_resource(lua);
    const std::int32_t amount = check_amount(lua, 3, -limits::quantity);
    lua_pushinteger(lua, script_api::add_resource(begin_affecting(lua), check_entity(lua, 1), resource, amount));
    return 1;
}

int change_class(lua_State* lua) {
    const Catalog& catalog = catalog_of(lua);
    const ContentId id =
        lua_isnil(lua, 2) ? ContentId{} : check_id(lua, 2, "class", catalog.game->classes, catalog.renames.classes).id;
    return push_result(lua, script_api::carry_out(begin_affecting(lua), order::SetClass{check_entity(lua, 1), id}));
}

int give_experience(lua_State* lua) {
    const order::AddExperience add{check_entity(lua, 1), check_amount(lua, 2, -limits::quantity)};
    return push_result(lua, script_api::carry_out(begin_affecting(lua), add));
}

template <bool Known>
int change_ability(lua_State* lua) {
    const Catalog& catalog = catalog_of(lua);
    const ContentId ability = check_id(lua, 2, "ability", catalog.abilities->all, catalog.renames.abilities).id;
    return push_result(lua, script_api::set_ability(begin_affecting(lua), check_entity(lua, 1), ability, Known));
}

int list_abilities(lua_State* lua) {
    const Actor* actor = inspected_actor(lua);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const KnownAbility& known :
         actor != nullptr ? abilities_of(scene_of(lua).world, *actor) : std::vector<KnownAbility>{}) {
        charge(lua, 8 + count);
        push_text(lua, known.ability->id.text());
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

} // namespace

std::span<const luaL_Reg> rule_methods() {
    static constexpr luaL_Reg all[] = {
        {"damage", deal_damage},         {"can_hurt", can_hurt},
        {"heal", restore_health},        {"knock_back", knock_back},
        {"add_effect", give_effect},     {"remove_effect", remove_effect},
        {"dispel", dispel_effects},      {"has_effect", is_affected},
        {"effects", list_effects},       {"stat", read_stat},
        {"resource", read_resource},     {"add_resource", change_resource},
        {"set_class", change_class},     {"add_experience", give_experience},
        {"grant", change_ability<true>}, {"revoke", change_ability<false>},
        {"abilities", list_abilities},
    };
    return all;
}

} // namespace wildkeep::script
