// The peer gets what a careful user would give it: vertices for passable cells only, property maps that are allocated
// once, the octile heuristic, and a stop at the goal. Weights are integers, because rounding would make it reopen
// vertices whose paths tie.
#include "boost_peer.hpp"

#include "wildkeep/grid/ground.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>

#include <algorithm>
#include <limits>
#include <vector>

namespace wildkeep::bench {

namespace {

using Weight = std::int64_t;
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                    boost::property<boost::edge_weight_t, Weight>>;
using Vertex = Graph::vertex_descriptor;

/// Their ratio is within 2e-12 of the square root of 2.
constexpr Weight straight = 470'832;
constexpr Weight diagonal = 665'857;

struct Octile : boost::astar_heuristic<Graph, Weight> {
    const CellPos* cells = nullptr;
    CellPos goal;
    Weight cheapest = 0;

    Weight operator()(Vertex vertex) const {
        const Weight across = std::abs(cells[vertex].x - goal.x);
        const Weight along = std::abs(cells[vertex].y - goal.y);
        return cheapest * (std::max(across, along) * straight + std::min(across, along) * (diagonal - straight));
    }
};

struct GoalReached {};

/// An exception is the library's documented way to end a search early.
struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal = 0;

    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
        if (vertex == goal) {
            throw GoalReached{};
        }
    }
};

} // namespace

struct BoostPeer::State {
    std::size_t width = 0;
    Weight cheapest = std::numeric_limits<Weight>::max();
    std::vector<Vertex> vertices; ///< By cell, row by row.
    std::vector<CellPos> cells;   ///< By vertex.
    Graph graph;
    std::vector<Vertex> parents;
    std::vector<Weight> distances;
    std::vector<Weight> estimates;
    std::vector<boost::default_color_type> colors;
    std::vector<CellPos> path;

    Vertex& vertex_at(CellPos cell) { return vertices[cell.y * width + cell.x]; }
};

BoostPeer::BoostPeer(const Grid& grid) : state_(std::make_unique<State>()) {
    State& state = *state_;
    const Ground ground{.grid = &grid};
    state.width = grid.bounds().width();
    state.vertices.resize(grid.bounds().area());
    for (std::int32_t y = 0; y <= grid.bounds().y2; ++y) {
        for (std::int32_t x = 0; x <= grid.bounds().x2; ++x) {
            if (can_stand(ground, {}, {x, y})) {
                state.vertex_at({x, y}) = boost::add_vertex(state.graph);
                state.cells.push_back({x, y});
            }
        }
    }
    for (const CellPos from : state.cells) {
        for (const Direction direction : exits_from(ground, {}, from)) {
            const CellPos to = neighbour(from, direction);
            const Weight price = grid.terrain_of(grid.at(to)).cost;
            const Weight length = from.x != to.x && from.y != to.y ? diagonal : straight;
            boost::add_edge(state.vertex_at(from), state.vertex_at(to), price * length, state.graph);
            state.cheapest = std::min(state.cheapest, price);
        }
    }
    state.parents.resize(state.cells.size());
    state.distances.resize(state.cells.size());
    state.estimates.resize(state.cells.size());
    state.colors.resize(state.cells.size());
}

BoostPeer::~BoostPeer() = default;

std::optional<double> BoostPeer::solve(CellPos from, CellPos to) {
    State& state = *state_;
    const Vertex start = state.vertex_at(from);
    const Vertex goal = state.vertex_at(to);
    try {
        boost::astar_search(state.graph, start, Octile{{}, state.cells.data(), to, state.cheapest},
                            boost::predecessor_map(state.parents.data())
                                .distance_map(state.distances.data())
                                .rank_map(state.estimates.data())
                                .color_map(state.colors.data())
                                .visitor(StopAtGoal{{}, goal}));
    } catch (const GoalReached&) {
        state.path.assign(1, to);
        for (Vertex vertex = goal; vertex != start; vertex = state.parents[vertex]) {
            state.path.push_back(state.cells[state.parents[vertex]]);
        }
        std::ranges::reverse(state.path);
        return static_cast<double>(state.distances[goal]) / (straight * unit_cost);
    }
    return std::nullopt;
}

} // namespace wildkeep::bench
