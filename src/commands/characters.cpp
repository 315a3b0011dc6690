// Staff commands about a named character, who need not be in the world.
#include "commands/groups.hpp"
#include "wildkeep/world/record_json.hpp"

#include <fmt/format.h>

namespace wildkeep::commands {

namespace {

void list_stacks(const Catalog& catalog, const std::vector<Stack>& stacks, const std::string& indent,
                 std::vector<std::string>& lines) {
    for (const Stack& stack : stacks) {
        const ContentId item = catalog.renames.items.follow(stack.item);
        lines.push_back(fmt::format(
            "{}{} x {}{} #{}{}", indent, stack.quantity, item, catalog.items.find(item) != nullptr ? "" : " (dormant)",
            std::to_underlying(stack.id), stack.properties.empty() ? "" : " " + to_json(stack.properties)));
        list_stacks(catalog, stack.contents, indent + "  ", lines);
    }
}

Result<Effect> inspect(Call& call) {
    const std::optional<EntityId> id = call.id_argument(0);
    if (const Actor* actor = id ? call.world.entities.find<Actor>(*id) : nullptr) {
        return describe_actor(call.world, *actor);
    }
    const std::string name = TRY(name_argument(call, 0));
    return call.table.roster.inspect(call, name);
}

Result<Effect> amend_named(Call& call, std::size_t index, const Amendment& change) {
    const std::string name = TRY(name_argument(call, index));
    return call.table.roster.change(call, name, change);
}

Result<std::int64_t> quantity_argument(const Call& call) {
    return call.arguments.has(1) ? call.arguments.integer(1, 1, max_quantity) : 1;
}

Result<Effect> give(Call& call) {
    const ItemTemplate* item = TRY(look_up(call.world.catalog->items, "item", call.arguments.word(0)));
    const std::int64_t quantity = TRY(quantity_argument(call));
    return amend_named(call, 2, amend::Grant{{item->id, static_cast<std::int32_t>(quantity)}});
}

Result<Effect> take_away(Call& call) {
    const std::string_view what = call.arguments.word(0);
    const std::optional<std::int64_t> stack = what.starts_with('#') ? parse_integer(what.substr(1)) : std::nullopt;
    amend::Confiscate take;
    if (stack) {
        take.stack = static_cast<ItemId>(*stack);
    } else {
        // Not looked up, since a dormant stack can be taken too.
        take.item = call.world.catalog->renames.items.follow(ContentId{what});
    }
    if (lower_case(call.arguments.word(1)) != "all") {
        const std::int64_t quantity = TRY(quantity_argument(call));
        take.quantity = static_cast<std::int32_t>(quantity);
    }
    return amend_named(call, 2, take);
}

Result<Place> destination(const Call& call) {
    const Catalog& catalog = *call.world.catalog;
    if (!call.arguments.has(1)) {
        return call.caller.character != EntityId::none ? call.character().place : catalog.rules.start;
    }
    const Vec position = TRY(position_argument(call.arguments, 1));
    const std::int32_t level = TRY(level_argument(call.arguments, 4, 0));
    Place place{.position = position, .level = level};
    if (call.arguments.has(3)) {
        const SpaceDefinition* space = TRY(space_named(call.world, call.arguments.word(3)));
        place.space = space->id;
    }
    return place;
}

Result<Effect> move_player(Call& call) {
    const Place place = TRY(destination(call));
    return amend_named(call, 0, amend::Move{place});
}

Result<Effect> change_present(Call& call, std::string_view name, const PlayerChange& change) {
    const Character* found = TRY(player_named(call.world, name));
    if (const auto* amendment = std::get_if<Amendment>(&change)) {
        return order::Amend{.account = found->account, .by = call.caller.name, .change = *amendment};
    }
    const Order order = TRY(std::get<ActorOrder>(change)(*found));
    return Input{order};
}

Roster those_in_the_world() {
    return {.inspect = [](Call& call, std::string_view name) -> Result<Effect> {
                const Character* found = TRY(player_named(call.world, name));
                return describe_actor(call.world, *found);
            },
            .change = change_present,
            .check_rank = [](const Caller& /*caller*/, EntityId /*character*/) { return Result<>{}; }};
}

} // namespace

std::string describe_actor(const World& world, const Actor& actor) {
    const auto* npc = Entities::as<Npc>(actor);
    Place place = actor.place;
    place.space = world.catalog->renames.spaces.follow(place.space);
    std::vector<std::string> lines{
        fmt::format("{} [{}] at {}", display_name(world, actor), std::to_underlying(actor.id), describe_place(place)),
        fmt::format("level {}, health {}/{}", actor.level, actor.health, actor.max_health),
        fmt::format("tags: {}", to_json(tags_of(world, actor))),
        fmt::format("props: {}", to_json(props_of(world, actor)))};
    if (!actor.condition->empty()) {
        lines.push_back(fmt::format("condition: {}", to_json(*actor.condition)));
    }
    if (npc != nullptr) {
        lines.push_back(fmt::format("mobile {}, {}", npc->mobile, npc->thinks_at ? "awake" : "asleep"));
    } else {
        const auto& character = static_cast<const Character&>(actor);
        lines.push_back(fmt::format("{}{}{}", world.players.contains(character.account) ? "online" : "offline",
                                    character.muted ? ", muted" : "", character.frozen ? ", frozen" : ""));
        if (!character.progress->empty()) {
            lines.push_back(fmt::format("progress: {}", to_json(*character.progress)));
        }
        list_stacks(*world.catalog, character.pack, "  ", lines);
        for (const Storage& storage : character.storages) {
            lines.push_back(storage.name + ":");
            list_stacks(*world.catalog, storage.stacks, "  ", lines);
        }
    }
    return join_lines(std::move(lines));
}

void add_character_commands(Table& table) {
    table.roster = those_in_the_world();
    const auto add = [&](std::string_view name, std::string_view usage, std::string_view help,
                         std::function<Result<Effect>(Call&)> run) {
        table.add({name, usage, Role::gm, Needs::nothing, help, std::move(run)});
    };
    const auto always = [](const Amendment& change) {
        return [change](Call& call) { return amend_named(call, 0, change); };
    };
    add(".inspect", "[ID]", "Shows an NPC's or a player's state; a name also finds one who is offline.", inspect);
    add(".give", "ITEM [N] [PLAYER]", "Makes items in your pack, or a player's.", give);
    add(".take", "ITEM [N] [PLAYER]", "Ends items in a pack. ITEM may be #ID, and N may be \"all\".", take_away);
    add(".move", "NAME [X] [Y] [MAP] [LEVEL]", "Moves a player there, or to you.", move_player);
    add(".mute", "NAME", "Stops a player from speaking.", always(amend::Mute{true}));
    add(".unmute", "NAME", "Lets a player speak again.", always(amend::Mute{false}));
    add(".freeze", "NAME", "Stops a player from moving and acting.", always(amend::Freeze{true}));
    add(".unfreeze", "NAME", "Lets a player move and act again.", always(amend::Freeze{false}));
}

} // namespace wildkeep::commands
