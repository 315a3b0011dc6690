#include "sim/movement/routes.hpp"

#include "sim/actors/actors.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/sim/step.hpp"

#include <algorithm>
#include <bit>

namespace wildkeep::sim {

namespace {

using Stage = Routing::Stage;
using RouteRequest = Routing::Request;

// The most nodes of one search in each stage. A search's memory grows with them.
constexpr std::int64_t quick_nodes = 2'000;
constexpr std::int64_t medium_nodes = 30'000;
constexpr std::int64_t deep_nodes = 1'500'000;
constexpr std::int32_t longest_npc_path = 100;

// How far into a tick's budget each kind of search may go, so that none can starve the others.
constexpr std::int64_t heavy_players_mark = 4'000;
constexpr std::int64_t players_mark = 8'000;
constexpr std::int64_t npcs_mark = 14'000;
constexpr std::int64_t first_slot_mark = 17'500;

/// All who have lately used less than this are treated alike.
constexpr std::int64_t light_usage = 4'096;
/// A deep search that has taken this many makes way for those that have not.
constexpr std::int64_t nodes_to_demote = 100'000;

/// What it costs, in nodes, to ask at all, and to look at a cell so far off that its land may have to be made.
constexpr std::int64_t nodes_to_ask = 20;
constexpr std::int64_t nodes_to_look_afar = 200;

/// The next leg is searched for when the walker is this near to its start.
constexpr Length leg_lookahead = 64 * metre;

bool runs_straight(const Waypoint& first, const Waypoint& middle, const Waypoint& last) {
    const Vec in = middle.position - first.position;
    const Vec out = last.position - middle.position;
    const bool in_line = std::int64_t{in.x} * out.y == std::int64_t{in.y} * out.x;
    const bool onward = std::int64_t{in.x} * out.x + std::int64_t{in.y} * out.y >= 0;
    return first.level == middle.level && middle.level == last.level && in_line && onward;
}

/// From `start`, which is in the first of `cells` and is left out, to `goal` in the last. The next waypoint is last.
std::vector<Waypoint> route_through(const Place& start, std::span<const CellPos> cells, Vec goal) {
    std::vector<Waypoint> route{{start.position, start.level}};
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
    return route;
}

std::int64_t path_usage(const World& world, EntityId actor) {
    const auto usage = world.activity.routing.usage.find(actor);
    return usage != world.activity.routing.usage.end() ? usage->second.at(world.now()) : 0;
}

/// 0 for light use, and one more for each doubling.
std::int32_t burden_of(std::int64_t nodes) {
    return static_cast<std::int32_t>(std::bit_width(static_cast<std::uint64_t>(nodes / light_usage)));
}

void weigh(const World& world, EntityId actor, RouteRequest& request) {
    request.usage = path_usage(world, actor);
    request.burden = burden_of(request.usage);
}

void charge_nodes(World& world, const Actor& actor, std::int64_t nodes) {
    world.activity.routing.spent += nodes;
    if (actor.kind == EntityKind::player) {
        world.activity.routing.usage[actor.id].add(world.now(), nodes);
    }
}

const Place& start_of_leg(const Actor& actor, const RouteRequest& request) {
    return request.goes_on ? request.from : actor.place;
}

PathQuery query_for(const World& world, const Actor& actor, const RouteRequest& request) {
    PathQuery query{
        .from = start_of_leg(actor, request).cell(), .to = request.leg_end.cell(), .walker = walker_of(world, actor)};
    if (actor.kind == EntityKind::npc) {
        query.max_length = longest_npc_path;
    }
    return query;
}

PathStatus search_on(World& world, const Actor& actor, RouteRequest& request, PathSearch& search,
                     std::int64_t allowance) {
    std::int64_t left = allowance;
    const PathStatus status = search.resume(world.ground(request.to.space), left);
    request.spent += allowance - left;
    charge_nodes(world, actor, allowance - left);
    return status;
}

bool may_search_on(const World& world, const Actor& actor, Stage stage) {
    const auto* npc = Entities::as<Npc>(actor);
    if (npc == nullptr) {
        return stage != Stage::deep;
    }
    return stage == Stage::quick && !world.catalog->mobiles.find(npc->mobile)->patrol.empty() &&
           !world.activity.fights.contains(npc->id);
}

/// Whether there is more to search for, or why there is no way.
using Searched = Result<bool>;

Searched walk_leg(World& world, const Actor& actor, RouteRequest& request, const Path& path) {
    std::vector<Waypoint> route = route_through(start_of_leg(actor, request), path.cells, request.leg_end.position);
    Motion& motion = world.activity.motions.start(*world.entities.find<Actor>(actor.id));
    if (request.goes_on) {
        motion.route.insert(motion.route.begin(), route.begin(), route.end());
    } else {
        motion = {.route = std::move(route)};
    }
    request = {
        .to = request.to, .from = request.leg_end, .goes_on = true, .stage = Stage::walking, .turn = request.turn};
    return request.from != request.to;
}

/// For a search that has ended, or has used all the nodes of its stage.
Searched conclude_search(World& world, const Actor& actor, RouteRequest& request, PathStatus status, const Path& path) {
    request.spent = 0;
    if (status == PathStatus::found) {
        return walk_leg(world, actor, request, path);
    }
    if (status == PathStatus::budget_spent && may_search_on(world, actor, request.stage)) {
        request.stage = request.stage == Stage::quick ? Stage::medium : Stage::deep;
        // A search covers about the square of its length, and from here on that counts for more than what was used.
        const std::int64_t cells =
            distance_squared(start_of_leg(actor, request).position, request.leg_end.position) / squared(metre);
        request.burden = burden_of((cells + request.usage / 4) / 4);
        // It stands still, since the search starts from where it is.
        if (Motion* motion = request.goes_on ? nullptr : world.activity.motions.find(actor.id)) {
            *motion = {};
        }
        return true;
    }
    if (request.leg_end != request.to) {
        request.stage = Stage::quick; // Which picks another end.
        return true;
    }
    return status == PathStatus::budget_spent ? refuse(*world.catalog, Code::unreachable, "too_far_to_search")
                                              : refuse(*world.catalog, Code::unreachable, "no_way");
}

Result<> check_goal(const World& world, const Actor& actor, const Place& to) {
    if (can_stand(world.ground(to.space), walker_of(world, actor), to.cell())) {
        return {};
    }
    const std::string edge = edge_message(*world.catalog, to.space, to.cell());
    return edge.empty() ? refuse(*world.catalog, Code::unreachable, "cannot_stand")
                        : fail(Code::unreachable, "{}", edge);
}

bool is_afar(const Actor& actor, const Place& to) {
    return !within(actor.place.position, to.position, leg_lookahead);
}

Searched try_quickly(World& world, const Actor& actor, RouteRequest& request) {
    Routing& routing = world.activity.routing;
    routing.tried.insert(actor.id);
    request.leg_end = request.to;
    if (actor.kind == EntityKind::player) {
        charge_nodes(world, actor, is_afar(actor, request.to) ? nodes_to_look_afar : nodes_to_ask);
        TRY(check_goal(world, actor, request.to));
        const std::int32_t tried_before = request.tried_ends;
        request.leg_end =
            next_leg_end(world, start_of_leg(actor, request), request.to, !request.goes_on, request.tried_ends);
        charge_nodes(world, actor, (request.tried_ends - tried_before) * nodes_to_look_afar);
    }
    const PathQuery query = query_for(world, actor, request);
    PathCache& cache = world.spaces.at(request.to.space).paths;
    if (const PathCache::Answer* known = cache.find(query)) {
        return conclude_search(world, actor, request, known->status, known->path);
    }
    routing.quick_search.start(query);
    const PathStatus status = search_on(world, actor, request, routing.quick_search, quick_nodes);
    if (status != PathStatus::budget_spent) {
        cache.remember(query, {status, status == PathStatus::found ? routing.quick_search.path() : Path{}});
    }
    return conclude_search(world, actor, request, status, routing.quick_search.path());
}

bool may_try_now(const Routing& routing, EntityId actor, std::int64_t mark) {
    return routing.spent + quick_nodes <= mark && !routing.tried.contains(actor);
}

void enqueue(World& world, const Actor& actor, RouteRequest request) {
    Routing& routing = world.activity.routing;
    const auto join = [&](auto& queue) {
        world.undo.keep(routing.next_turn);
        world.undo.keep_size(queue);
        request.turn = routing.next_turn++;
        queue.push_back({actor.id, request.turn});
    };
    actor.kind == EntityKind::npc ? join(routing.npcs) : join(routing.others);
    routing.requests[actor.id] = request;
}

bool is_void(const Routing& routing, const Routing::Ticket& ticket) {
    const auto request = routing.requests.find(ticket.actor);
    return request == routing.requests.end() || request->second.turn != ticket.turn;
}

/// Ends a request that is queued, unless there is more to search for.
void settle_request(World& world, const Actor& actor, const Searched& searched) {
    if (searched && *searched) {
        return;
    }
    if (const auto fight = world.activity.fights.find(actor.id); fight != world.activity.fights.end()) {
        fight->second.no_way = !searched;
    }
    if (searched) {
        world.activity.routing.requests.erase(actor.id);
        return;
    }
    halt(world, actor);
    if (actor.kind == EntityKind::player) {
        world.events.emplace_back(event::RouteFailed{actor.id, searched.error().message});
    }
}

/// The least goes first. One who is still walking can wait.
std::tuple<bool, std::int32_t, std::uint64_t> place_in_line(const World& world, const Routing::Ticket& ticket) {
    const RouteRequest& request = world.activity.routing.requests.at(ticket.actor);
    return {request.goes_on && world.activity.motions.contains(ticket.actor), request.burden, ~request.turn};
}

/// Those that wait in one stage, in the order in which they are served.
std::vector<Routing::Ticket> waiting_in(const World& world, Stage stage) {
    const Routing& routing = world.activity.routing;
    std::vector<Routing::Ticket> waiting;
    std::ranges::copy_if(routing.others, std::back_inserter(waiting), [&](const Routing::Ticket& ticket) {
        return !is_void(routing, ticket) && routing.requests.at(ticket.actor).stage == stage;
    });
    std::ranges::sort(waiting, {}, [&](const Routing::Ticket& ticket) { return place_in_line(world, ticket); });
    return waiting;
}

void serve_players(World& world, std::int64_t mark, std::int64_t mark_if_heavy) {
    Routing& routing = world.activity.routing;
    for (const Routing::Ticket& ticket : waiting_in(world, Stage::quick)) {
        if (may_try_now(routing, ticket.actor, routing.requests.at(ticket.actor).burden > 0 ? mark_if_heavy : mark)) {
            const Actor& actor = *world.entities.find<Actor>(ticket.actor);
            settle_request(world, actor, try_quickly(world, actor, routing.requests.at(actor.id)));
        }
    }
}

void serve_npcs(World& world, std::int64_t mark) {
    Routing& routing = world.activity.routing;
    for (const Routing::Ticket ticket : std::exchange(routing.npcs, {})) {
        if (is_void(routing, ticket)) {
            continue;
        }
        if (!may_try_now(routing, ticket.actor, mark)) {
            routing.npcs.push_back(ticket);
            continue;
        }
        const Actor& actor = *world.entities.find<Actor>(ticket.actor);
        settle_request(world, actor, try_quickly(world, actor, routing.requests.at(actor.id)));
        if (!is_void(routing, ticket)) {
            routing.others.push_back(ticket);
        }
    }
}

/// The ticket that is first in line for a slot. A deep search can take seconds, so it makes way and starts again later.
std::optional<Routing::Ticket> choose_for_slot(World& world, Routing::Slot& slot, Stage stage) {
    Routing& routing = world.activity.routing;
    slot.ticket = is_void(routing, slot.ticket) ? Routing::Ticket{} : slot.ticket;
    if (RouteRequest* held = slot.ticket.turn != 0 ? &routing.requests.at(slot.ticket.actor) : nullptr;
        held != nullptr && held->spent >= nodes_to_demote && !std::exchange(held->demoted, true)) {
        held->burden = std::max({held->burden, burden_of(path_usage(world, slot.ticket.actor)), 1});
    }
    const std::vector<Routing::Ticket> waiting = waiting_in(world, stage);
    if (waiting.empty()) {
        return std::nullopt;
    }
    if (stage == Stage::deep && waiting.front().turn != slot.ticket.turn) {
        slot.ticket = {};
    }
    return waiting.front();
}

void serve_slot(World& world, Stage stage, std::int64_t mark) {
    Routing& routing = world.activity.routing;
    Routing::Slot& slot = stage == Stage::medium ? routing.medium : routing.deep;
    const std::int64_t most_nodes = stage == Stage::medium ? medium_nodes : deep_nodes;
    while (routing.spent < mark) {
        const std::optional<Routing::Ticket> first = choose_for_slot(world, slot, stage);
        if (!first) {
            return;
        }
        const bool is_new = slot.ticket.turn == 0;
        slot.ticket = is_new ? *first : slot.ticket;
        const Actor& actor = *world.entities.find<Actor>(slot.ticket.actor);
        RouteRequest& request = routing.requests.at(actor.id);
        if (is_new) {
            request.spent = 0;
            slot.search.start(query_for(world, actor, request));
        }
        const std::int64_t allowance = std::min(mark - routing.spent, most_nodes - request.spent);
        const PathStatus status = search_on(world, actor, request, slot.search, allowance);
        if (status != PathStatus::budget_spent || request.spent >= most_nodes) {
            slot.ticket = {};
            settle_request(world, actor, conclude_search(world, actor, request, status, slot.search.path()));
        }
    }
}

} // namespace

Outcome perform(World& world, Character& character, const action::Move& move) {
    Routing& routing = world.activity.routing;
    // Or asking again and again would keep a player the newest in line.
    if (const auto old = routing.requests.find(character.id); old != routing.requests.end() && !old->second.goes_on) {
        routing.usage[character.id].add(world.now(), light_usage);
    }
    RouteRequest request{.to = {character.place.space, move.to, move.level.value_or(character.place.level)}};
    weigh(world, character.id, request);
    bool needs_search = true;
    if (may_try_now(routing, character.id, request.burden > 0 ? heavy_players_mark : players_mark)) {
        needs_search = TRY(try_quickly(world, character, request));
    } else if (!is_afar(character, request.to)) {
        TRY(check_goal(world, character, request.to));
    }
    routing.requests.erase(character.id);
    if (needs_search) {
        enqueue(world, character, request);
    }
    return Done{};
}

void ask_for_route(World& world, const Actor& actor, Place to) {
    RouteRequest request{.to = to};
    weigh(world, actor.id, request);
    enqueue(world, actor, request);
}

void follow_cells(World& world, const Actor& actor, std::span<const CellPos> cells, Vec goal) {
    Actor& walker = *world.entities.find<Actor>(actor.id);
    world.activity.routing.requests.erase(actor.id);
    world.activity.motions.start(walker) = {.route = route_through(actor.place, cells, goal)};
}

void renew_path_budget(World& world) {
    world.activity.routing.spent = 0;
    world.activity.routing.tried.clear();
}

void find_routes(World& world) {
    Routing& routing = world.activity.routing;
    std::erase_if(routing.others, [&](const Routing::Ticket& ticket) { return is_void(routing, ticket); });
    for (const Routing::Ticket& ticket : routing.others) {
        RouteRequest& request = routing.requests.at(ticket.actor);
        if (request.stage == Stage::walking && !is_afar(*world.entities.find<Actor>(ticket.actor), request.from)) {
            request.stage = Stage::quick;
            weigh(world, ticket.actor, request);
        }
    }
    serve_players(world, players_mark, heavy_players_mark);
    serve_npcs(world, npcs_mark);

    const std::optional<Routing::Ticket> medium = choose_for_slot(world, routing.medium, Stage::medium);
    const std::optional<Routing::Ticket> deep = choose_for_slot(world, routing.deep, Stage::deep);
    const bool is_deep_first = deep && (!medium || place_in_line(world, *deep) < place_in_line(world, *medium));
    serve_slot(world, is_deep_first ? Stage::deep : Stage::medium, first_slot_mark);
    serve_players(world, npcs_mark, players_mark);
    serve_slot(world, is_deep_first ? Stage::medium : Stage::deep, path_nodes_per_tick);
    serve_slot(world, is_deep_first ? Stage::deep : Stage::medium, path_nodes_per_tick);
}

} // namespace wildkeep::sim
