// Staff commands that act on one entity.
#include "commands/groups.hpp"
#include "wildkeep/catalog/rules.hpp"

#include <fmt/format.h>

namespace wildkeep::commands {

namespace {

constexpr std::int64_t highest_level = 1'000'000;
constexpr std::size_t most_traits = 256;

Result<Effect> teleport(Call& call) {
    const Place& here = call.character().place;
    const Vec position = TRY(position_argument(call.arguments));
    const SpaceDefinition* space =
        TRY(space_named(call.world, call.arguments.has(2) ? call.arguments.word(2) : here.space.text()));
    const bool same_floor = !call.arguments.has(2) && space->grid->at(cell_of(position, here.level)).exists();
    const std::int32_t level = TRY(level_argument(call.arguments, 3, same_floor ? here.level : 0));
    return order::Teleport{call.caller.character, {space->id, position, level}};
}

/// Gives an order about the NPC or the player that the first argument means. The roster judges one about a player.
Result<Effect> order_actor(Call& call, ActorOrder make) {
    const std::optional<EntityId> id = call.id_argument(0);
    if (const Npc* npc = id ? call.world.entities.find<Npc>(*id) : nullptr) {
        const Order order = TRY(make(*npc));
        return Input{order};
    }
    return call.table.roster.change(call, call.player_argument(0), std::move(make));
}

Result<Effect> spawn(Call& call) {
    const MobileTemplate* mobile = TRY(look_up(call.world.catalog->mobiles, "mobile", call.arguments.word(0)));
    return order::Spawn{mobile->id, call.character().place};
}

Result<Effect> remove_entity(Call& call) {
    const EntityId target = TRY(call.arguments.entity(0));
    return order::Remove{target, call.caller.name};
}

Result<Effect> kill_actor(Call& call) {
    return order_actor(call, [by = call.caller.name](const Actor& target) { return order::Kill{target.id, by}; });
}

Result<Effect> force_door(Call& call) {
    using Verb = action::UseDoor::Verb;
    const std::optional<Verb> verb = enum_named<Verb>(lower_case(call.arguments.word(0)));
    if (!verb) {
        return fail(Code::bad_request, "ACTION must be one of {}.", fmt::join(enum_names<Verb>, ", "));
    }
    return call.intent(action::UseDoor{.verb = *verb, .master_key = true});
}

Result<Effect> set_level(Call& call) {
    const std::int64_t level = TRY(call.arguments.integer(1, 0, highest_level));
    return order_actor(
        call, [level](const Actor& target) { return order::SetLevel{target.id, static_cast<std::int32_t>(level)}; });
}

Result<Effect> set_class(Call& call) {
    ContentId id;
    if (call.arguments.has(1)) {
        id = TRY(look_up(call.world.catalog->game->classes, "class", call.arguments.word(1)))->id;
    }
    return order_actor(call, [id](const Actor& target) { return order::SetClass{target.id, id}; });
}

Result<Effect> add_experience(Call& call) {
    const std::int64_t amount = TRY(call.arguments.integer(1, -max_quantity, max_quantity));
    return order_actor(call, [amount](const Actor& target) { return order::AddExperience{target.id, amount}; });
}

Result<Effect> give_effect(Call& call) {
    const EffectDefinition* effect = TRY(look_up(call.world.catalog->game->effects, "effect", call.arguments.word(1)));
    return order_actor(call, [id = effect->id](const Actor& target) { return order::AddEffect{target.id, id}; });
}

Result<Effect> dispel(Call& call) {
    const EffectDefinition* effect = call.world.catalog->game->effects.find(call.arguments.word(1));
    const ContentId id = effect != nullptr ? effect->id : ContentId{};
    return order_actor(call, [id, tag = std::string{id ? "" : call.arguments.word(1)}](const Actor& target) {
        return order::RemoveEffects{target.id, id, tag};
    });
}

Result<Effect> set_tag(Call& call, bool present) {
    const std::string tag{call.arguments.word(1)};
    return order_actor(call, [tag, present](const Actor& target) -> Result<Order> {
        if (present && target.traits->tags.size() >= most_traits) {
            return fail(Code::bad_request, "It has {} tags already, which is the most.", most_traits);
        }
        return order::SetTag{target.id, tag, present};
    });
}

std::optional<PropValue> prop_argument(const Arguments& arguments, std::size_t index) {
    const std::string_view typed = arguments.rest(index);
    if (typed.empty()) {
        return std::nullopt;
    }
    if (typed == "true" || typed == "false") {
        return typed == "true";
    }
    if (const std::optional<std::int64_t> whole = parse_integer(typed)) {
        return *whole;
    }
    if (const std::optional<double> number = parse_number(typed)) {
        return *number;
    }
    return std::string{arguments.has(index + 1) ? typed : arguments.word(index)};
}

Result<Effect> set_prop(Call& call) {
    const std::string name{call.arguments.word(1)};
    return order_actor(call, [name, value = prop_argument(call.arguments, 2)](const Actor& target) -> Result<Order> {
        if (value && target.traits->props.size() >= most_traits && !target.traits->props.contains(name)) {
            return fail(Code::bad_request, "It has {} props already, which is the most.", most_traits);
        }
        return order::SetProp{target.id, name, value};
    });
}

} // namespace

void add_staff_commands(Table& table) {
    table.add(
        {".tp", "X Y [MAP] [LEVEL]", Role::builder, Needs::character, "Moves you; MAP may be a building.", teleport});
    table.add({".door", "ACTION", Role::builder, Needs::character,
               "Opens, closes, locks or unlocks the nearest door with no key.", force_door});
    table.add({".spawn", "MOBILE", Role::gm, Needs::character, "Places an NPC where you stand.", spawn});
    table.add({".remove", "ID", Role::gm, Needs::nothing, "Removes an NPC or a drop, with no loot.", remove_entity});
    table.add(
        {".kill", "ID", Role::gm, Needs::nothing, "Kills an NPC, which drops its loot, or a player.", kill_actor});
    table.add({".level", "ID LEVEL", Role::gm, Needs::nothing, "Sets an NPC's or a player's level.", set_level});
    table.add({".class", "ID [CLASS]", Role::gm, Needs::nothing, "Sets a player's class, or with none removes it.",
               set_class});
    table.add({".experience", "ID AMOUNT", Role::gm, Needs::nothing, "Adds to a player's experience, or takes from it.",
               add_experience});
    table.add({".effect", "ID EFFECT", Role::gm, Needs::nothing, "Gives an NPC or a player an effect.", give_effect});
    table.add(
        {".dispel", "ID [EFFECT]", Role::gm, Needs::nothing, "Ends the effects with that id or tag, or all.", dispel});
    table.add(
        {".tag", "ID TAG", Role::gm, Needs::nothing, "Adds a tag.", [](Call& call) { return set_tag(call, true); }});
    table.add({".untag", "ID TAG", Role::gm, Needs::nothing, "Removes a tag that was added.",
               [](Call& call) { return set_tag(call, false); }});
    table.add({".prop", "ID NAME [VALUE...]", Role::gm, Needs::nothing, "Sets a prop, or with no value removes it.",
               set_prop});
}

} // namespace wildkeep::commands
