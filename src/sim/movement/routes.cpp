#include "sim/movement/routes.hpp"

#include "sim/movement/walking.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/sim/step.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr std::int64_t quick_try_nodes = 2'000;
/// The rest of a tick's budget is kept for long walks, so that a crowd cannot starve them.
constexpr std::int64_t quick_nodes_per_tick = path_nodes_per_tick * 3 / 4;
/// A search's memory grows with this.
constexpr std::int64_t long_walk_nodes = 1'500'000;
constexpr std::int32_t longest_npc_path = 100;

PathQuery query_for(const World& world, const Actor& actor, const Place& to) {
    PathQuery query{.from = actor.place.cell(), .to = to.cell(), .walker = walker_of(world, actor)};
    if (actor.kind == EntityKind::npc) {
        query.max_length = longest_npc_path;
    }
    return query;
}

/// The nodes that an actor's search may take after its quick try.
std::int64_t search_limit(const World& world, const Actor& actor) {
    const auto* npc = Entities::as<Npc>(actor);
    if (npc == nullptr) {
        return long_walk_nodes;
    }
    const bool on_patrol =
        !world.catalog->mobiles.find(npc->mobile)->patrol.empty() && !world.activity.fights.contains(npc->id);
    return on_patrol ? path_nodes_per_tick : 0;
}

bool may_try_now(const Routing& routing, const Actor& actor) {
    return routing.spent + quick_try_nodes <= quick_nodes_per_tick && !routing.tried.contains(actor.id);
}

PathStatus spend(World& world, PathSearch& search, ContentId space, std::int64_t allowance) {
    std::int64_t left = allowance;
    const PathStatus status = search.resume(world.ground(space), left);
    world.activity.routing.spent += allowance - left;
    return status;
}

/// Searches briefly, and sets the actor walking if that finds the way.
PathStatus try_quickly(World& world, const Actor& actor, const Place& to) {
    Routing& routing = world.activity.routing;
    routing.tried.insert(actor.id);
    const PathQuery query = query_for(world, actor, to);
    PathCache& cache = world.spaces.at(to.space).paths;
    if (const PathCache::Answer* known = cache.find(query)) {
        if (known->status == PathStatus::found) {
            follow_cells(world, actor, known->path.cells, to.position);
        }
        return known->status;
    }
    routing.quick_search.start(query);
    const PathStatus status = spend(world, routing.quick_search, to.space, quick_try_nodes);
    if (status == PathStatus::found) {
        follow_cells(world, actor, routing.quick_search.path().cells, to.position);
        cache.remember(query, {status, routing.quick_search.path()});
    } else if (status != PathStatus::budget_spent) {
        cache.remember(query, {.status = status});
    }
    return status;
}

void enqueue(World& world, std::deque<Routing::Ticket>& queue, const Actor& actor, const Place& to) {
    Routing& routing = world.activity.routing;
    const std::uint64_t turn = routing.next_turn++;
    routing.requests[actor.id] = {.to = to, .turn = turn};
    queue.push_back({actor.id, turn});
}

/// The actor stands still, since the search starts from where it is.
void ask_for_long_walk(World& world, const Actor& actor, const Place& to) {
    halt(world, actor);
    enqueue(world, world.activity.routing.long_walks, actor, to);
}

bool is_void(const Routing& routing, const Routing::Ticket& ticket) {
    const auto request = routing.requests.find(ticket.actor);
    return request == routing.requests.end() || request->second.turn != ticket.turn;
}

void give_up(World& world, const Actor& actor, PhraseKey<0> reason) {
    halt(world, actor);
    if (actor.kind == EntityKind::player) {
        world.events.emplace_back(event::RouteFailed{actor.id, phrase(*world.catalog, reason)});
    }
}

void serve_waiting(World& world) {
    Routing& routing = world.activity.routing;
    for (const Routing::Ticket ticket : std::exchange(routing.waiting, {})) {
        if (is_void(routing, ticket)) {
            continue;
        }
        const Actor& actor = *world.entities.find<Actor>(ticket.actor);
        if (!may_try_now(routing, actor)) {
            routing.waiting.push_back(ticket);
            continue;
        }
        const Place to = routing.requests.at(actor.id).to;
        const PathStatus status = try_quickly(world, actor, to);
        if (status == PathStatus::budget_spent && search_limit(world, actor) > 0) {
            ask_for_long_walk(world, actor, to);
        } else if (status != PathStatus::found) {
            give_up(world, actor, "no_way");
        }
    }
}

void serve_long_walks(World& world) {
    Routing& routing = world.activity.routing;
    std::erase_if(routing.long_walks, [&](const Routing::Ticket& ticket) { return is_void(routing, ticket); });
    while (!routing.long_walks.empty() && routing.spent < path_nodes_per_tick) {
        const Actor& actor = *world.entities.find<Actor>(routing.long_walks.front().actor);
        Routing::Request& request = routing.requests.at(actor.id);
        if (routing.long_turn != request.turn) {
            routing.long_turn = request.turn;
            routing.long_search.start(query_for(world, actor, request.to));
        }
        const std::int64_t allowance = path_nodes_per_tick - routing.spent;
        const PathStatus status = spend(world, routing.long_search, request.to.space, allowance);
        request.spent += allowance;
        if (status == PathStatus::found) {
            follow_cells(world, actor, routing.long_search.path().cells, request.to.position);
        } else if (status != PathStatus::budget_spent) {
            give_up(world, actor, "no_way");
        } else if (request.spent >= search_limit(world, actor)) {
            give_up(world, actor, "too_far_to_search");
        } else {
            return;
        }
        routing.long_walks.pop_front();
    }
}

bool runs_straight(const Waypoint& first, const Waypoint& middle, const Waypoint& last) {
    const Vec in = middle.position - first.position;
    const Vec out = last.position - middle.position;
    const bool in_line = std::int64_t{in.x} * out.y == std::int64_t{in.y} * out.x;
    const bool onward = std::int64_t{in.x} * out.x + std::int64_t{in.y} * out.y >= 0;
    return first.level == middle.level && middle.level == last.level && in_line && onward;
}

} // namespace

Outcome perform(World& world, Character& character, const action::Move& move) {
    const Place to{character.place.space, move.to, move.level.value_or(character.place.level)};
    if (!can_stand(world.ground(to.space), walker_of(world, character), to.cell())) {
        const std::string edge = edge_message(*world.catalog, to.space, to.cell());
        return edge.empty() ? refuse(*world.catalog, Code::unreachable, "cannot_stand")
                            : fail(Code::unreachable, "{}", edge);
    }
    Routing& routing = world.activity.routing;
    if (!routing.waiting.empty() || !may_try_now(routing, character)) {
        ask_for_route(world, character, to);
        return Done{};
    }
    const PathStatus status = try_quickly(world, character, to);
    if (status == PathStatus::budget_spent) {
        ask_for_long_walk(world, character, to);
    } else if (status != PathStatus::found) {
        return refuse(*world.catalog, Code::unreachable, "no_way");
    }
    return Done{};
}

void ask_for_route(World& world, const Actor& actor, const Place& to) {
    enqueue(world, world.activity.routing.waiting, actor, to);
}

void follow_cells(World& world, const Actor& actor, std::span<const CellPos> cells, Vec goal) {
    std::vector<Waypoint> route{{actor.place.position, actor.place.level}};
    const auto extend = [&](const Waypoint& next) {
        if (route.size() > 1 && runs_straight(route[route.size() - 2], route.back(), next)) {
            route.pop_back();
        }
        route.push_back(next);
    };
    // A leg from anywhere in a cell to anywhere in the next stays on cells that the step was checked against, so the
    // middles of the first and last cells matter only for stairs, which are climbed from the middle.
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool is_first = i == 0;
        const bool is_last = i + 1 == cells.size();
        const bool on_stairs =
            (!is_first && cells[i - 1].level != cells[i].level) || (!is_last && cells[i + 1].level != cells[i].level);
        if (on_stairs || (!is_first && !is_last)) {
            extend({centre_of(cells[i]), cells[i].level});
        }
    }
    extend({goal, cells.back().level});

    std::ranges::reverse(route);
    route.pop_back();
    world.activity.routing.requests.erase(actor.id);
    world.activity.motions.start(*world.entities.find<Actor>(actor.id)) = {.route = std::move(route)};
}

void renew_path_budget(World& world) {
    world.activity.routing.spent = 0;
    world.activity.routing.tried.clear();
}

void find_routes(World& world) {
    serve_waiting(world);
    serve_long_walks(world);
}

} // namespace wildkeep::sim
