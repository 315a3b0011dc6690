#include "sim/outings/outings.hpp"

#include "sim/movement/routes.hpp"
#include "sim/movement/travel.hpp"
#include "sim/movement/walking.hpp"
#include "wildkeep/grid/queries.hpp"
#include "wildkeep/world/outings.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

using WalkPurpose = action::Walk::Purpose;

constexpr Ticks outing_aim_interval{10};
constexpr Ticks longest_pursuit = std::chrono::seconds{20};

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

/// One search cannot cross much of a wilderness, so a long journey there goes in legs. These are the spots, best first,
/// where the next leg may end. Each is nearer to `aim` than the character is, so the journey cannot go round in
/// circles.
std::vector<Vec> ends_of_leg(const World& world, const Character& character, const Place& aim) {
    constexpr Length leg = 200 * metre;
    constexpr std::int32_t most_legs_at_once = 3;
    const Ground ground = world.ground(aim.space);
    const Walker walker = walker_of(world, character);
    const Vec from = character.place.position;
    std::vector<Vec> ends;
    if (!ground.grid->plan().wilderness || !can_stand(ground, walker, aim.cell())) {
        return ends;
    }
    // Halved, since the two ends of a wilderness are further apart than a Length goes.
    const Vec ahead = scaled_to({aim.position.x / 2 - from.x / 2, aim.position.y / 2 - from.y / 2}, leg);
    for (std::int32_t legs = 1; legs <= most_legs_at_once && !within(from, aim.position, (legs + 1) * leg); ++legs) {
        for (const std::int32_t quarters : {0, 1, -1, 3, -3}) {
            const Vec offset{legs * (4 * ahead.x - quarters * ahead.y) / 4,
                             legs * (4 * ahead.y + quarters * ahead.x) / 4};
            const CellPos cell = cell_of(from + offset, 0);
            if (can_stand(ground, walker, cell) && !ground.grid->at(cell).has(Cell::warp)) {
                ends.push_back(centre_of(cell));
            }
        }
    }
    return ends;
}

/// Makes for the first of `ends` that is not found at once to be out of reach.
std::optional<Vec> begin_leg(World& world, Character& character, std::span<const Vec> ends) {
    for (const Vec end : ends) {
        if (perform(world, character, action::Move{end, 0})) {
            return end;
        }
    }
    return std::nullopt;
}

/// Sets the character on its way, and gives the end of its route.
Result<Vec> set_out(World& world, Character& character, const action::Walk& walk, const Place& aim) {
    if (walk.purpose == WalkPurpose::journey) {
        if (const std::optional<Vec> end = begin_leg(world, character, ends_of_leg(world, character, aim))) {
            return *end;
        }
    }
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

void finish_outing(World& world, Character& character, const action::Walk& walk) {
    if (walk.enters) {
        const Outcome entered = perform(world, character, action::Enter{});
        world.events.emplace_back(event::Notice{character.id, entered ? entered->text : entered.error().message});
    } else if (!walk.text.empty()) {
        // One that the player was not told of is only the way to something else.
        world.events.emplace_back(event::Arrived{character.id});
    }
}

/// Begins the next leg, or where the end of this one has proved to be an island or the like, tries another end.
bool press_on(World& world, Character& character, Outing& outing) {
    const Place& aim = outing.walk.to;
    if (character.place.space != aim.space) {
        return false;
    }
    if (character.place.position == outing.goal) {
        const Result<Vec> goal = set_out(world, character, outing.walk, aim);
        if (!goal) {
            world.events.emplace_back(event::RouteFailed{character.id, goal.error().message});
        }
        outing.goal = goal.value_or(Vec{});
        return goal.has_value();
    }
    const auto is_own_failure = [&](const Event& event) {
        const auto* failure = std::get_if<event::RouteFailed>(&event);
        return failure != nullptr && failure->walker == character.id;
    };
    if (std::ranges::none_of(world.events, is_own_failure)) {
        return false; // The player has chosen to do something else.
    }
    const std::vector<Vec> ends = ends_of_leg(world, character, aim);
    const auto failed = std::ranges::find(ends, outing.goal);
    const std::optional<Vec> end =
        failed != ends.end() ? begin_leg(world, character, {std::next(failed), ends.end()}) : std::nullopt;
    if (end) {
        std::erase_if(world.events, is_own_failure);
        outing.goal = *end;
    }
    return end.has_value();
}

/// False once it is over.
bool follow_outing(World& world, Character& character, Outing& outing) {
    const bool is_bound = is_bound_for(world, character.id, outing.goal);
    const bool is_there = !is_bound && character.place.position == outing.goal;
    if (!is_bound && outing.walk.purpose == WalkPurpose::journey && outing.goal != outing.walk.to.position) {
        return press_on(world, character, outing);
    }
    if (!is_bound && !is_there) {
        return false;
    }
    if (outing.walk.purpose != WalkPurpose::approach) {
        if (is_there) {
            finish_outing(world, character, outing.walk);
        }
        return is_bound;
    }
    const std::optional<Place> aim = aim_of(world, outing.walk);
    const bool pursues = world.entities.find<Actor>(outing.walk.target) != nullptr;
    if (!aim || aim->space != character.place.space || is_at_hand(world, character, outing.walk) ||
        (pursues && world.now() >= outing.began + longest_pursuit)) {
        halt(world, character);
        finish_outing(world, character, outing.walk);
        return false;
    }
    const bool has_strayed = pursues && !within(aim->position, outing.goal, metre);
    if (!has_strayed || (is_bound && world.now() < outing.aimed + outing_aim_interval)) {
        return is_bound;
    }
    const Result<Vec> goal = set_out(world, character, outing.walk, *aim);
    outing.goal = goal.value_or(Vec{});
    outing.aimed = world.now();
    return goal.has_value();
}

} // namespace

Outcome perform(World& world, Character& character, const action::Walk& walk) {
    if (is_at_hand(world, character, walk)) {
        return Done{};
    }
    const std::optional<Place> aim = aim_of(world, walk);
    if (!aim || aim->space != character.place.space) {
        return refuse(*world.catalog, Code::not_found, "no_way");
    }
    const Result<Vec> goal = set_out(world, character, walk, *aim);
    if (!goal) {
        return std::unexpected{goal.error()};
    }
    world.outings->walks[character.id] = {walk, *goal, world.now(), world.now()};
    return Done{.text = walk.text};
}

void follow_outings(World& world) {
    std::map<EntityId, Outing>& walks = world.outings->walks;
    for (auto walk = walks.begin(); walk != walks.end();) {
        auto* character = world.entities.find<Character>(walk->first);
        const bool goes_on = character != nullptr && follow_outing(world, *character, walk->second);
        walk = goes_on ? std::next(walk) : walks.erase(walk);
    }
}

} // namespace wildkeep::sim
