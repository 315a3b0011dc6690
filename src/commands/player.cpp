// What any player can type to deal with others, with doors and with resources.
#include "commands/player.hpp"

#include "wildkeep/catalog/phrases/scenery.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/battle.hpp"
#include "wildkeep/world/stats.hpp"

#include <algorithm>

namespace wildkeep::commands {

namespace {

using DoorVerb = action::UseDoor::Verb;

/// Those that `prefers` accepts are tried first, so that a name means the live one before the spent one.
Result<const Body*> best_called(const Call& call, EntityKind kind, const std::function<bool(const Body&)>& prefers) {
    const std::string_view wanted = call.arguments.rest(0);
    Result<const Body*> found =
        body_called(call, wanted, [&](const Body& body) { return body.kind == kind && prefers(body); });
    return found ? found : body_called(call, wanted, [&](const Body& body) { return body.kind == kind; });
}

bool is_unemployed(const Body& body) {
    return Entities::as<Npc>(body)->employer == EntityId::none;
}

Result<Effect> attack(Call& call) {
    Result<const Body*> target = best_called(call, EntityKind::npc, is_unemployed);
    if (!target) {
        const Result<EntityId> player = nearest_called(call, EntityKind::player, call.arguments.rest(0));
        target = player ? call.world.entities.find(*player) : target;
    }
    const bool is_of_the_players = target && ((*target)->kind == EntityKind::player || !is_unemployed(**target));
    if (is_of_the_players && !allows_pvp(call.world, call.character().place.space)) {
        return refuse(*call.world.catalog, Code::forbidden, "no_player_fights");
    }
    const Body* foe = TRY(target);
    return after_walking(call, approach(*foe), action::Attack{foe->id});
}

Result<Effect> hire(Call& call) {
    const Body* npc = TRY(best_called(call, EntityKind::npc, is_unemployed));
    return after_walking(call, approach(*npc), action::Hire{npc->id});
}

Result<Effect> harvest_node(Call& call) {
    const Result<const Body*> node =
        best_called(call, EntityKind::node, [](const Body& body) { return !Entities::as<ResourceNode>(body)->spent; });
    if (!node && !call.arguments.has(0)) {
        return call.intent(action::Harvest{});
    }
    const Body* one = TRY(node);
    return after_walking(call, approach(*one), action::Harvest{one->id});
}

/// For a door, or where the name fits one better for a container.
Result<Effect> work_door(Call& call, DoorVerb verb) {
    const std::string_view name = call.arguments.rest(0);
    const Place& here = call.character().place;
    const bool opens = verb == DoorVerb::open || verb == DoorVerb::unlock;
    const auto [door, door_fit] = door_called(call, name);
    const Place at = door != nullptr ? Place{here.space, centre_of(door->cell), door->cell.level} : Place{};
    const Result<const Body*> box =
        body_called(call, name, [&](const Body& body) { return is_container(call.world, body); });

    if (const Stack* bag = opens ? bag_called(call, name) : nullptr;
        bag != nullptr && door_fit < Fit::whole && (!box || fit_of(call.world, **box, Wanted{name}) < Fit::words)) {
        return call.intent(action::OpenBag{bag->id});
    }
    const bool means_box =
        box && (name.empty() ? opens && (door == nullptr ||
                                         (!in_reach(call.world, here, at) && in_reach(call.world, here, (*box)->place)))
                             : fit_of(call.world, **box, Wanted{name}) > door_fit);
    if (means_box && opens) {
        return after_walking(call, approach(**box), action::Open{(*box)->id});
    }
    if (means_box) {
        return refuse(*call.world.catalog, Code::forbidden, {scenery_phrases, "only_doors"});
    }
    if (door != nullptr) {
        return after_walking(call, approach(at), action::UseDoor{verb, std::string{door->id.text()}});
    }
    if (name.empty()) {
        return call.intent(action::UseDoor{verb});
    }
    return body_called(call, name, [](const Body&) { return true; })
               ? refuse(*call.world.catalog, Code::not_found, "no_container")
               : refuse(*call.world.catalog, Code::not_found, "sees_none", name);
}

Result<Effect> follow(Call& call) {
    const Body* leader = TRY(body_called(call, call.arguments.rest(0),
                                         [](const Body& body) { return Entities::as<Actor>(body) != nullptr; }));
    return call.intent(action::Follow{leader->id});
}

/// How many plain blows it takes the one to kill the other, on average.
double blows_to_kill(const Catalog& catalog, const Actor& striker, const Dice& dice, const Actor& target) {
    const double damage = stats_of(catalog, striker).damage((dice.min() + dice.max()) / 2);
    return target.health * (100.0 + std::max(0, stats_of(catalog, target).armour)) / 100 / std::max(damage, 0.01);
}

Result<Effect> consider(Call& call) {
    const Catalog& catalog = *call.world.catalog;
    const Body* body = TRY(best_called(call, EntityKind::npc, is_unemployed));
    const Npc& npc = *Entities::as<Npc>(*body);
    const MobileTemplate& mobile = *catalog.mobiles.find(npc.mobile);
    const std::string name = opening_name(call.world, npc);
    if (mobile.tactics.friendly || !is_unemployed(npc)) {
        return phrase(catalog, {social_phrases, "consider_friendly"}, name);
    }
    const double danger = blows_to_kill(catalog, call.character(), catalog.rules.player.damage, npc) /
                          blows_to_kill(catalog, npc, mobile.damage, call.character());
    return danger < 0.5   ? phrase(catalog, {social_phrases, "consider_easy"}, name)
           : danger < 1.1 ? phrase(catalog, {social_phrases, "consider_even"}, name)
           : danger < 2   ? phrase(catalog, {social_phrases, "consider_hard"}, name)
                          : phrase(catalog, {social_phrases, "consider_deadly"}, name);
}

Result<Effect> say(Call& call) {
    return call.intent(action::Say{std::string{call.arguments.rest(0)}});
}

} // namespace

std::pair<const Door*, Fit> door_called(const Call& call, std::string_view name) {
    const Place& here = call.character().place;
    if (const std::optional<Direction> direction = direction_called(name)) {
        const std::vector<Way> ways = ways_on(call);
        const Way* way = way_towards(ways, *direction);
        return {way != nullptr ? way->door : nullptr, Fit::whole};
    }
    std::vector<const Door*> doors;
    for (const Door& door : call.world.definition(here.space).doors) {
        if (door.cell.level == here.level && within(here.position, centre_of(door.cell), sight_range) &&
            line_of_sight(call.world.ground(here.space), here.level, here.position, centre_of(door.cell))) {
            doors.push_back(&door);
        }
    }
    // A door in a wall is hidden from those who stand along that wall, though it is one of the room's ways.
    for (const Way& way : ways_on(call)) {
        if (way.listed && way.door != nullptr && std::ranges::count(doors, way.door) == 0) {
            doors.push_back(way.door);
        }
    }
    std::ranges::sort(doors, {}, [&](const Door* door) {
        return std::pair{distance_squared(here.position, centre_of(door->cell)), door};
    });
    const Wanted wanted{name};
    std::vector<Fit> fits(doors.size());
    const bool any_will_do = wanted.name.empty() || lower_case(wanted.name) == "door";
    std::ranges::transform(doors, fits.begin(), [&](const Door* door) {
        return any_will_do ? Fit::words : wanted.typed.fit_of(door->name, door->id.text());
    });
    const std::vector<std::size_t> meant = wanted.choose(fits);
    return meant.empty() ? std::pair<const Door*, Fit>{} : std::pair{doors[meant.front()], fits[meant.front()]};
}

const Stack* bag_called(const Call& call, std::string_view name) {
    const Catalog& catalog = *call.world.catalog;
    const std::vector<Stack>& pack = call.character().pack;
    std::vector<Stack> bags;
    std::ranges::copy_if(pack, std::back_inserter(bags), [&](const Stack& stack) { return is_bag(catalog, stack); });
    if (lower_case(name) == "bag" && !bags.empty()) {
        return &*std::ranges::find(pack, bags.front().id, &Stack::id);
    }
    const std::vector<NamedStack> meant = stacks_called(catalog, bags, name).value_or(std::vector<NamedStack>{});
    return name.empty() || meant.empty() ? nullptr : &*std::ranges::find(pack, meant.front().id, &Stack::id);
}

bool is_container(const World& world, const Body& body) {
    const auto* drop = Entities::as<GroundDrop>(body);
    return drop != nullptr && container_rules(*world.catalog, drop->stack) != nullptr;
}

void add_player_commands(Table& table) {
    const auto always = [](const Action& action) { return [action](Call& call) { return call.intent(action); }; };
    const auto door = [](DoorVerb verb) { return [verb](Call& call) { return work_door(call, verb); }; };

    add_looking_commands(table);
    table.begin_topic("moving");
    add_walking_commands(table);
    add_journey_commands(table);
    add_for_players(table, "stop", "", "Stops walking and fighting, and drops what you typed ahead.",
                    always(action::Stop{}));
    add_for_players(table, "follow", "NAME...", "Keeps near a player or an NPC, until you go elsewhere.", follow);
    add_for_players(table, "recall", "", "Takes you back to where players start.", always(action::Recall{}));
    table.begin_topic("talking");
    add_for_players(table, "say", "TEXT...", "Speaks to those near by.", say, {"'"});
    table.begin_topic("fighting");
    add_for_players(table, "attack", "NAME...", "Fights the nearest NPC of that name.", attack, {"kill", "k"});
    add_for_players(table, "flee", "", "Runs away from a fight.", always(action::Flee{}));
    add_for_players(table, "consider", "NAME...", "Says how a plain fight with that NPC would go.", consider);
    table.begin_topic("company");
    add_for_players(table, "hire", "NAME...", "Hires the nearest NPC of that name.", hire);
    add_for_players(table, "dismiss", "", "Sends your workers away.", always(action::Dismiss{}));
    table.begin_topic("things");
    add_for_players(table, "harvest", "[NAME...]", "Harvests that resource node, or the nearest.", harvest_node);
    add_for_players(table, "open", "[NAME...]", "Opens that door, container or bag, or the nearest.",
                    door(DoorVerb::open));
    add_for_players(table, "close", "[NAME...]", "Closes that door, or the nearest.", door(DoorVerb::close));
    add_for_players(table, "lock", "[NAME...]", "Locks a door with its key.", door(DoorVerb::lock));
    add_for_players(table, "unlock", "[NAME...]", "Unlocks a door or a container with its key.",
                    door(DoorVerb::unlock));
    add_item_commands(table);
    table.begin_topic("looking");
    add_sky_commands(table);
}

} // namespace wildkeep::commands
