#include "sim/movement/following.hpp"

#include "sim/actors/actors.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/world/auto_walks.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/dungeons.hpp"

namespace wildkeep::sim {

namespace {

constexpr Length following_distance = 2 * metre;
constexpr Length following_range = 48 * metre;
constexpr std::int64_t following_period = 10;

/// A way out of a space.
struct WayOut {
    Place place;
    std::optional<Action> action; ///< None for one that is stepped on.
};

/// The one by which a leader, last seen there, can have gone to that space.
std::optional<WayOut> way_taken(const World& world, const Place& last_seen, ContentId to) {
    constexpr Length doubt = 6 * metre;
    const SpaceDefinition& space = world.definition(last_seen.space);
    const ContentId original = original_space(*world.catalog, to);
    std::optional<WayOut> nearest;
    std::int64_t least = squared(doubt);
    const auto consider = [&](ContentId leads_to, const Place& place, std::optional<Action> action) {
        const std::int64_t distance = distance_squared(place.position, last_seen.position);
        if ((leads_to == to || leads_to == original) && distance < least) {
            least = distance;
            nearest = {place, std::move(action)};
        }
    };
    for (const Doorway& doorway : space.doorways) {
        consider(doorway.building, doorway.place, action::Enter{});
    }
    for (const Exit& exit : space.exits) {
        consider(exit.to.space, centre_place(space.id, exit.cell),
                 exit.name.empty() ? std::nullopt : std::optional<Action>{action::Go{exit.name}});
    }
    if (space.outside) {
        consider(space.outside->space, space.entrance, action::Exit{});
    }
    return nearest;
}

bool head_for(World& world, Character& character, const Place& place) {
    return perform(world, character, action::Move{place.position, place.level}).has_value();
}

bool take_way(World& world, Character& character, const WayOut& way) {
    if (!way.action || !in_reach(world, character.place, way.place)) {
        return head_for(world, character, way.place);
    }
    if (const auto* go = std::get_if<action::Go>(&*way.action)) {
        return perform(world, character, *go).has_value();
    }
    return (std::holds_alternative<action::Enter>(*way.action) ? perform(world, character, action::Enter{})
                                                               : perform(world, character, action::Exit{}))
        .has_value();
}

/// False once the leader is lost.
bool keep_up(World& world, Character& character, Following& following) {
    const auto* leader = world.entities.find<Actor>(following.leader);
    const auto* player = world.entities.find<Character>(following.leader);
    if (leader == nullptr || character.frozen || (player != nullptr && ignores(*player, character.name))) {
        return false;
    }
    if (hindrances_of(*world.catalog, character).rooted) {
        return true;
    }
    const Place& here = character.place;
    if (leader->place.space != here.space) {
        const std::optional<WayOut> way = following.last_seen.space == here.space
                                              ? way_taken(world, following.last_seen, leader->place.space)
                                              : std::nullopt;
        return way && take_way(world, character, *way);
    }
    const bool has_moved = std::exchange(following.last_seen, leader->place) != leader->place;
    if (leader->place.level == here.level && within(here.position, leader->place.position, following_distance)) {
        halt(world, character);
        return true;
    }
    const bool is_on_its_way =
        world.activity.motions.contains(character.id) || world.activity.routing.requests.contains(character.id);
    return within(here.position, leader->place.position, following_range) &&
           ((is_on_its_way && !has_moved) || head_for(world, character, leader->place));
}

/// Whom it fights, and who fight it.
std::vector<Vec> foes_of(const World& world, const Character& character) {
    std::vector<Vec> foes;
    for (const auto& [id, fight] : world.activity.fights) {
        const Body* foe = id == character.id             ? world.entities.find(fight.target)
                          : fight.target == character.id ? world.entities.find(id)
                                                         : nullptr;
        if (foe != nullptr && foe->place.space == character.place.space) {
            foes.push_back(foe->place.position);
        }
    }
    return foes;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Follow& follow) {
    const auto* leader = world.entities.find<Actor>(follow.target);
    if (leader == nullptr || leader == &character || leader->place.space != character.place.space ||
        !within(character.place.position, leader->place.position, following_range)) {
        return no_such("other player or NPC near you", follow.target);
    }
    if (const auto* player = Entities::as<Character>(*leader); player != nullptr && ignores(*player, character.name)) {
        return refuse(*world.catalog, Code::forbidden, {belongings_phrases, "ignored_by"}, player->name);
    }
    stand_down(world, character);
    world.auto_walks->followers[character.id] = {leader->id, leader->place};
    return done(world, {social_phrases, "follow_begun"}, display_name(world, *leader));
}

Outcome perform(World& world, Character& character, const action::Flee& /*flee*/) {
    constexpr std::int32_t flight_cells = 16;
    constexpr std::size_t most_foes = 8;
    std::vector<Vec> foes = foes_of(world, character);
    if (foes.empty()) {
        return refuse(*world.catalog, Code::not_found, {social_phrases, "flee_calm"});
    }
    foes.resize(std::min(foes.size(), most_foes));
    const auto safety = [&](CellPos cell) {
        return std::ranges::min(foes |
                                std::views::transform([&](Vec foe) { return distance_squared(foe, centre_of(cell)); }));
    };
    const Ground ground = world.ground(character.place.space);
    const std::vector<CellPos> cells =
        reachable_cells(ground, walker_of(world, character), character.place.cell(), flight_cells);
    const auto refuge = std::ranges::max_element(cells, {}, safety);
    if (refuge == cells.begin()) {
        return refuse(*world.catalog, Code::unreachable, {social_phrases, "flee_cornered"});
    }
    stand_down(world, character);
    return perform(world, character,
                   action::Walk{.purpose = action::Walk::Purpose::journey,
                                .to = centre_place(character.place.space, *refuge),
                                .text = phrase(*world.catalog, {social_phrases, "flee_begun"})});
}

Outcome perform(World& world, Character& character, const action::Recall& /*recall*/) {
    if (!world.catalog->rules.player.recall) {
        return refuse(*world.catalog, Code::forbidden, {social_phrases, "recall_off"});
    }
    if (is_in_a_fight(world, character.id) || !foes_of(world, character).empty()) {
        return refuse(*world.catalog, Code::forbidden, {social_phrases, "recall_fighting"});
    }
    stand_down(world, character);
    teleport(world, character, world.catalog->rules.start);
    return done(world, {social_phrases, "recalled"});
}

void stop_following_for(World& world, EntityId character, const Action& action) {
    const auto is_any_of = [&]<typename... Kinds>() { return (std::holds_alternative<Kinds>(action) || ...); };
    if (!world.auto_walks->followers.empty() &&
        (about(action).travels || is_any_of.operator()<action::Move, action::Steer, action::Stop, action::Walk,
                                                       action::Attack, action::Harvest, action::Flee>())) {
        world.auto_walks->followers.erase(character);
    }
}

void follow_leaders(World& world) {
    std::map<EntityId, Following>& followers = world.auto_walks->followers;
    for (auto entry = followers.begin(); entry != followers.end();) {
        auto* character = world.entities.find<Character>(entry->first);
        const bool is_its_turn = (tick_number(world.now()) + std::to_underlying(entry->first)) % following_period == 0;
        if (character == nullptr || world.activity.lingering.contains(entry->first)) {
            entry = followers.erase(entry);
        } else if (is_its_turn && !keep_up(world, *character, entry->second)) {
            halt(world, *character);
            notify(world, character->id, {social_phrases, "follow_lost"});
            entry = followers.erase(entry);
        } else {
            ++entry;
        }
    }
}

} // namespace wildkeep::sim
