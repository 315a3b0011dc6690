// Typed walks: a route like any other, whose end somebody waits for.

#include "wildkeep/world/auto_walks.hpp"
#include "sim/actors/actors.hpp"
#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/world/conditions.hpp"

namespace wildkeep::sim {

namespace {

using WalkPurpose = action::Walk::Purpose;

constexpr Ticks auto_walk_aim_interval{10};
constexpr Ticks longest_pursuit = std::chrono::seconds{20};

/// A text client's next line waits for the walk to end, so one who cannot move must not be left walking.
Result<> check_can_walk(const World& world, const Character& character) {
    if (const Hindrances hindrances = hindrances_of(*world.catalog, character); hindrances.rooted) {
        return hindrances.stunned ? refuse(*world.catalog, Code::forbidden, {rules_phrases, "stunned"})
                                  : refuse(*world.catalog, Code::forbidden, {rules_phrases, "rooted"});
    }
    return {};
}

/// Where to stand to get at what cannot be stood on or walked to: a tree, a locked door, a cup on a counter.
std::optional<Place> place_beside(const World& world, const Character& character, const Place& aim) {
    const Ground ground = world.ground(aim.space);
    std::optional<Place> best;
    for (const CellPos cell : cells_in_radius(ground, walker_of(world, character), aim.cell(), reach / metre)) {
        const Place place = centre_place(aim.space, cell);
        const Vec from = character.place.position;
        if (cell != aim.cell() && !ground.grid->at(cell).has(Cell::warp) && in_reach(world, place, aim) &&
            (!best || distance_squared(from, place.position) < distance_squared(from, best->position))) {
            best = place;
        }
    }
    return best;
}

/// Sets the character on its way, and gives the end of its route.
Result<Vec> set_out(World& world, Character& character, const action::Walk& walk, const Place& aim) {
    Place goal = aim;
    Outcome moving = perform(world, character, action::Move{goal.position, goal.level});
    if (!moving && walk.purpose == WalkPurpose::approach) {
        if (const std::optional<Place> beside = place_beside(world, character, aim)) {
            goal = *beside;
            moving = perform(world, character, action::Move{goal.position, goal.level});
        }
    }
    return moving ? Result<Vec>{goal.position} : refuse(*world.catalog, Code::unreachable, "no_way");
}

bool is_bound_for(const World& world, EntityId character, Vec goal) {
    const auto& requests = world.activity.routing.requests;
    if (const auto request = requests.find(character); request != requests.end()) {
        return request->second.to.position == goal;
    }
    const Motion* motion = world.activity.motions.find(character);
    return motion != nullptr && !motion->route.empty() && motion->route.front().position == goal;
}

void finish_auto_walk(World& world, Character& character, const action::Walk& walk) {
    if (walk.enters) {
        const Outcome entered = perform(world, character, action::Enter{});
        world.events.emplace_back(event::Notice{character.id, entered ? entered->text : entered.error().message});
    } else if (!walk.text.empty()) {
        // One that the player was not told of is only the way to something else.
        world.events.emplace_back(event::Arrived{character.id});
    }
}

/// False once it is over.
bool follow_auto_walk(World& world, Character& character, AutoWalk& auto_walk) {
    const bool is_bound = is_bound_for(world, character.id, auto_walk.goal);
    const bool is_there = !is_bound && character.place.position == auto_walk.goal;
    if (!is_bound && !is_there) {
        return false;
    }
    if (const Result<> free = check_can_walk(world, character); !free && is_bound) {
        halt(world, character);
        world.events.emplace_back(event::Notice{character.id, free.error().message});
        return false;
    }
    if (auto_walk.walk.purpose != WalkPurpose::approach) {
        if (is_there) {
            finish_auto_walk(world, character, auto_walk.walk);
        }
        return is_bound;
    }
    const std::optional<Place> aim = aim_of(world, auto_walk.walk);
    const bool pursues = world.entities.find<Actor>(auto_walk.walk.target) != nullptr;
    if (!aim || aim->space != character.place.space || is_at_hand(world, character, auto_walk.walk) ||
        (pursues && world.now() >= auto_walk.began + longest_pursuit)) {
        halt(world, character);
        finish_auto_walk(world, character, auto_walk.walk);
        return false;
    }
    const bool has_strayed = pursues && !within(aim->position, auto_walk.goal, metre);
    if (!has_strayed || (is_bound && world.now() < auto_walk.aimed + auto_walk_aim_interval)) {
        return is_bound;
    }
    const Result<Vec> goal = set_out(world, character, auto_walk.walk, *aim);
    auto_walk.goal = goal.value_or(Vec{});
    auto_walk.aimed = world.now();
    return goal.has_value();
}

} // namespace

Outcome perform(World& world, Character& character, const action::Walk& walk) {
    if (is_at_hand(world, character, walk)) {
        return Done{};
    }
    TRY(check_can_walk(world, character));
    const std::optional<Place> aim = aim_of(world, walk);
    if (!aim || aim->space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_way");
    }
    const Vec goal = TRY(set_out(world, character, walk, *aim));
    world.auto_walks->walks[character.id] = {walk, goal, world.now(), world.now()};
    return Done{.text = walk.text};
}

void follow_auto_walks(World& world) {
    std::map<EntityId, AutoWalk>& walks = world.auto_walks->walks;
    for (auto walk = walks.begin(); walk != walks.end();) {
        auto* character = world.entities.find<Character>(walk->first);
        const bool goes_on = character != nullptr && follow_auto_walk(world, *character, walk->second);
        walk = goes_on ? std::next(walk) : walks.erase(walk);
    }
}

} // namespace wildkeep::sim
