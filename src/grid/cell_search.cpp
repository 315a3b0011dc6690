#include "grid/cell_search.hpp"

#include "grid/rects.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace wildkeep {

namespace {

constexpr std::int64_t work_for_a_page = 4;

/// Beyond its first few pages, a search in a wilderness is likely to be making the land. It pays for that whether or
/// not the land is there already, since its work must not depend on a cache.
constexpr std::size_t pages_near_the_start = 16;
constexpr std::int64_t work_for_a_wild_page = 256;

constexpr PathCost unreached = std::numeric_limits<PathCost>::max();

/// The cost of a node that is expanded: nothing improves on it.
constexpr PathCost settled = -1;

/// Where a step leads: to which of the nine pages around, and to which node there.
struct Hop {
    std::uint8_t page = 0;
    std::uint8_t index = 0;
};

/// By node and Direction.
constexpr auto hops = [] {
    std::array<std::array<Hop, flat_directions>, StepTile::size> table{};
    for (std::int32_t index = 0; index < std::ssize(table); ++index) {
        for (std::size_t way = 0; way < flat_directions; ++way) {
            const std::int32_t x = index % StepTile::side + direction_offsets[way].x;
            const std::int32_t y = index / StepTile::side + direction_offsets[way].y;
            table[index][way] = {static_cast<std::uint8_t>((y >> StepTile::shift) * 3 + (x >> StepTile::shift) + 4),
                                 static_cast<std::uint8_t>(StepTile::index_of(x, y))};
        }
    }
    return table;
}();

constexpr CellPos page_corner(CellPos cell) {
    return {cell.x & -StepTile::side, cell.y & -StepTile::side, cell.level};
}

} // namespace

CellSearch::CellSearch() {
    unknown_.costs.fill(unreached);
}

void CellSearch::start(const Ground& ground, const PathQuery& query) {
    constexpr std::size_t most_spare_pages = 1024;
    query_ = query;
    passable_ = crossable_terrains(query.walker, *ground.grid);
    layer_ = &ground.grid->jump_tiles().layer(*ground.grid, passable_);
    for (const TerrainUse& use : ground.grid->terrain_uses()) {
        step_costs_[0][use.terrain] = straight_length * ground.grid->terrains()[use.terrain].cost;
        step_costs_[1][use.terrain] = diagonal_length * ground.grid->terrains()[use.terrain].cost;
    }
    floor_ = CostFloor{*ground.grid, query.walker, query.to};
    frontier_.start(floor_.from(query.from), floor_.usual_rise());
    pages_.resize(std::min(pages_.size(), most_spare_pages));
    clear_for_reuse(page_index_);

    Page& page = page_at(query.from);
    const std::uint32_t index = StepTile::index_of(query.from.x, query.from.y);
    page.costs[index] = 0;
    page.trails[index] = {};
    if (!can_stand(ground, query.walker, query.from)) {
        page.steps[index] = 0;
    }
    frontier_.push(page.first_id + index, floor_.from(query.from), 0, true);
}

CellSearch::Page& CellSearch::page_at(CellPos cell) {
    const auto [entry, is_new] = page_index_.try_emplace(key_of(page_corner(cell)), page_index_.size());
    if (entry->second == pages_.size()) {
        pages_.push_back(std::make_unique<Page>());
    }
    Page& page = *pages_[entry->second];
    if (is_new) {
        const StepTile& tile = layer_->steps_at(cell);
        page.corner = page_corner(cell);
        page.first_id = entry->second * StepTile::size;
        page.around.fill(&unknown_);
        page.around[page.around.size() / 2] = &page;
        page.terrains = tile.terrains;
        page.steps = tile.steps;
        page.costs.fill(unreached);
    }
    return page;
}

[[gnu::always_inline]] inline void CellSearch::reach(const Origin& from, std::size_t way, Page& page,
                                                     std::uint32_t index) {
    const auto direction = static_cast<Direction>(way);
    const PathCost cost = from.cost + step_costs_[way < flat_directions ? way % 2 : 0][page.terrains[index]];
    const std::int32_t steps = from.trail.steps + 1;
    const unsigned turn = unsigned{from.trail.steps > 0} & unsigned{direction != from.trail.arrival};
    const Trail trail{steps, static_cast<std::uint16_t>(from.trail.turns + turn), direction};
    Trail& known = page.trails[index];
    if (cost >= page.costs[index]) {
        if (cost > page.costs[index] || steps > known.steps) {
            return;
        }
        if (steps == known.steps) {
            known = trail.turns < known.turns ? trail : known;
            return;
        }
    }
    page.costs[index] = cost;
    known = trail;
    const CellPos cell = one_step_from(from.cell, way);
    const std::int64_t steps_left = fewest_steps(cell, query_.to);
    // Preferring the same direction at every tie keeps a path over open ground from zigzagging.
    const auto rank = static_cast<std::uint32_t>(steps_left * 16 + static_cast<std::int64_t>(way));
    frontier_.push(page.first_id + index, cost + floor_.from(cell), rank, steps + steps_left <= query_.max_length);
}

[[gnu::always_inline]] inline void CellSearch::expand(const Ground& ground, Page& page, std::uint32_t index,
                                                      const Origin& from) {
    const unsigned allowed = page.steps[index] != 0 ? page.steps[index] : steps_by_the_rules(ground, from);

    // Which neighbours gain from this node is close to random, so it is worked out with no branch to mispredict.
    unsigned gaining = 0;
#pragma GCC unroll 8
    for (std::size_t way = 0; way < flat_directions; ++way) {
        const Hop hop = hops[index][way];
        const Page& next = *page.around[hop.page];
        gaining |= unsigned{from.cost + step_costs_[way % 2][next.terrains[hop.index]] <= next.costs[hop.index]} << way;
    }

    for (gaining &= allowed; gaining != 0; gaining &= gaining - 1) {
        const std::size_t way = static_cast<std::size_t>(std::countr_zero(gaining)) % flat_directions;
        const Hop hop = hops[index][way];
        Page*& next = page.around[hop.page];
        if (next == &unknown_) [[unlikely]] {
            next = &page_at(one_step_from(from.cell, way));
        }
        reach(from, way, *next, hop.index);
    }
}

/// Takes any stairs itself.
std::uint8_t CellSearch::steps_by_the_rules(const Ground& ground, const Origin& from) {
    const Footing here = footing_at(ground, query_.walker, from.cell);
    if (here.cell.has(Cell::warp) && from.trail.steps > 0) {
        return 0;
    }
    if (here.cell.has(Cell::stairs_up) || here.cell.has(Cell::stairs_down)) {
        for (const Direction direction : {Direction::up, Direction::down}) {
            const CellPos next = neighbour(from.cell, direction);
            if (allows_stairs(here, footing_at(ground, query_.walker, next), direction == Direction::up)) {
                reach(from, std::to_underlying(direction), page_at(next), StepTile::index_of(next.x, next.y));
            }
        }
    }
    return allowed_steps(ground, query_.walker, from.cell, here);
}

Progress CellSearch::advance(const Ground& ground, std::int64_t& work, std::int64_t until) {
    layer_ = &ground.grid->jump_tiles().layer(*ground.grid, passable_);
    const std::int64_t far_page_work = ground.grid->plan().wilderness ? work_for_a_wild_page : work_for_a_page;
    while (work < until) {
        if (const Progress sky_state = frontier_.sky_state(); sky_state != Progress::searching) {
            return sky_state;
        }
        ++work;
        const std::uint32_t id = frontier_.pop();
        Page& page = *pages_[id / StepTile::size];
        const auto index = static_cast<std::int32_t>(id % StepTile::size);
        if (page.costs[index] == settled) {
            continue;
        }
        const CellPos cell{page.corner.x + index % StepTile::side, page.corner.y + index / StepTile::side,
                           page.corner.level};
        if (key_of(cell) == key_of(query_.to)) {
            return Progress::found;
        }
        const std::size_t pages_before = page_index_.size();
        expand(ground, page, index, {cell, page.costs[index], page.trails[index]});
        page.costs[index] = settled;
        const std::int64_t price = pages_before >= pages_near_the_start ? far_page_work : work_for_a_page;
        work += price * static_cast<std::int64_t>(page_index_.size() - pages_before);
    }
    return Progress::searching;
}

void CellSearch::trace(std::vector<CellPos>& cells) const {
    cells.assign(1, query_.to);
    const Page* page = nullptr;
    for (CellPos cell = query_.to; cell != query_.from; cells.push_back(cell)) {
        if (page == nullptr || page->corner != page_corner(cell)) {
            page = pages_[page_index_.at(key_of(page_corner(cell)))].get();
        }
        const Direction arrival = page->trails[StepTile::index_of(cell.x, cell.y)].arrival;
        const CellPos offset = direction_offsets.at(std::to_underlying(arrival));
        cell = {cell.x - offset.x, cell.y - offset.y, cell.level - offset.level};
    }
    std::ranges::reverse(cells);
}

} // namespace wildkeep
