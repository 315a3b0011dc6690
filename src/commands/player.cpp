// What any player can type, but for the commands about items.
#include "commands/groups.hpp"
#include "commands/naming.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::commands {

namespace {

constexpr std::size_t most_listed = 12;

/// The steps that can be taken from here, and the named ways within reach.
std::vector<std::string> ways_on(const World& world, const Place& here) {
    const SpaceDefinition& space = world.definition(here.space);
    const Ground ground = world.ground(here.space);
    const auto in_reach = [&](const Place& place) { return check_reach(world, here, place, {}).has_value(); };
    const auto cell_in_reach = [&](CellPos cell) { return in_reach({here.space, centre_of(cell), cell.level}); };

    std::vector<std::string> ways;
    for (const Direction direction : exits_from(ground, player_walker(*world.catalog), here.cell())) {
        ways.emplace_back(name_of(direction));
    }
    for (const Exit& exit : space.exits) {
        if (!exit.name.empty() && cell_in_reach(exit.cell)) {
            ways.push_back(fmt::format("{0} (go {0})", exit.name));
        }
    }
    for (const Doorway& doorway : space.doorways) {
        if (in_reach(doorway.place)) {
            ways.push_back(fmt::format("{} (enter)", world.definition(doorway.building).name));
        }
    }
    if (space.outside && in_reach(space.entrance)) {
        ways.emplace_back("outside (exit)");
    }
    for (std::size_t i = 0; i < space.doors.size(); ++i) {
        if (cell_in_reach(space.doors[i].cell)) {
            ways.push_back(fmt::format("{} ({})", space.doors[i].name, name_of(ground.doors[i])));
        }
    }
    return ways;
}

std::vector<std::string> things_seen(const Call& call) {
    const std::vector<const Body*> bodies = in_sight(call);
    std::vector<std::string> things;
    for (const Body* body : std::span{bodies}.first(std::min(bodies.size(), most_listed))) {
        const auto* drop = Entities::as<GroundDrop>(*body);
        std::string name = drop != nullptr ? describe_stack(*call.world.catalog, drop->stack)
                                           : std::string{display_name(call.world, *body)};
        if (call.caller.role > Role::player) {
            name += fmt::format(" [{}]", std::to_underlying(body->id));
        }
        things.push_back(std::move(name));
    }
    if (bodies.size() > most_listed) {
        things.push_back(fmt::format("and {} more", bodies.size() - most_listed));
    }
    return things;
}

Result<Effect> look(Call& call) {
    const Place& here = call.character().place;
    const Room* room = room_at(call.world, here);
    std::vector<std::string> lines{fmt::format(
        "{} ({})", room != nullptr ? room->name : call.world.definition(here.space).name, describe_place(here))};
    if (room != nullptr && !room->description.empty()) {
        lines.emplace_back(trimmed(room->description));
    }
    if (const std::vector<std::string> things = things_seen(call); !things.empty()) {
        lines.push_back(phrase(*call.world.catalog, "you_see", fmt::format("{}", fmt::join(things, ", "))));
    }
    const std::vector<std::string> ways = ways_on(call.world, here);
    lines.push_back(ways.empty() ? phrase(*call.world.catalog, "no_ways")
                                 : phrase(*call.world.catalog, "ways", fmt::format("{}", fmt::join(ways, ", "))));
    return join_lines(std::move(lines));
}

Result<Effect> attack(Call& call) {
    return effect_of(nearest_called(call, EntityKind::npc, call.arguments.rest(0)),
                     [&](EntityId target) { return call.intent(action::Attack{target}); });
}

Result<Effect> open_something(Call& call) {
    if (!call.arguments.has(0)) {
        return call.intent(action::WorkDoor{action::WorkDoor::Verb::open});
    }
    return effect_of(nearest_called(call, EntityKind::drop, call.arguments.rest(0)),
                     [&](EntityId target) { return call.intent(action::Open{target}); });
}

Result<Effect> hire(Call& call) {
    return effect_of(nearest_called(call, EntityKind::npc, call.arguments.rest(0)),
                     [&](EntityId target) { return call.intent(action::Hire{target}); });
}

Result<Effect> say(Call& call) {
    return call.intent(action::Say{std::string{call.arguments.rest(0)}});
}

Result<Effect> go(Call& call) {
    return call.intent(action::Go{std::string{call.arguments.rest(0)}});
}

} // namespace

void add_player_commands(Table& table) {
    using Verb = action::WorkDoor::Verb;
    const auto add = [&](std::string_view name, std::string_view usage, std::string_view help,
                         std::function<Result<Effect>(Call&)> run, std::vector<std::string_view> aliases = {}) {
        table.add({name, usage, Role::player, Needs::character, help, std::move(run), std::move(aliases)});
    };
    const auto always = [](const Action& action) { return [action](Call& call) { return call.intent(action); }; };

    add("look", "", "Describes where you are.", look, {"l"});
    add("say", "TEXT...", "Speaks to those near by.", say);
    add("attack", "NAME...", "Fights the nearest NPC of that name.", attack);
    add("stop", "", "Stops walking and fighting.", always(action::Stop{}));
    add("enter", "", "Goes into the building at hand.", always(action::Enter{}));
    add("exit", "", "Leaves a building by its entrance.", always(action::Exit{}));
    add("go", "EXIT...", "Takes a named exit.", go);
    add("up", "", "Takes the stairs up.", always(action::Climb{true}));
    add("down", "", "Takes the stairs down.", always(action::Climb{false}));
    add("hire", "NAME...", "Hires the nearest NPC of that name.", hire);
    add("dismiss", "", "Sends your workers away.", always(action::Dismiss{}));
    add("harvest", "", "Harvests the nearest resource node.", always(action::Harvest{}));
    add("open", "[NAME...]", "Opens that container, or the nearest door.", open_something);
    add("close", "", "Closes the nearest door.", always(action::WorkDoor{Verb::close}));
    add("lock", "", "Locks the nearest door with its key.", always(action::WorkDoor{Verb::lock}));
    add("unlock", "", "Unlocks the nearest door with its key.", always(action::WorkDoor{Verb::unlock}));
    add_item_commands(table);
}

} // namespace wildkeep::commands
