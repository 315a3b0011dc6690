#include "grid/goal_flood.hpp"

#include "grid/footing.hpp"
#include "grid/jump_tiles.hpp"
#include "grid/rects.hpp"

#include <bit>

namespace wildkeep {

namespace {

constexpr std::int32_t block_side = 8;
constexpr std::uint64_t west_edge = 0x0101010101010101U;
constexpr std::uint64_t east_edge = west_edge << 7U;
constexpr std::int64_t work_for_a_block = 2;

constexpr std::uint64_t with_neighbours(std::uint64_t cells) {
    return cells | (cells & ~east_edge) << 1U | (cells & ~west_edge) >> 1U | cells << 8U | cells >> 8U;
}

constexpr std::uint64_t flood_within(std::uint64_t area, std::uint64_t seeds) {
    std::uint64_t flooded = 0;
    for (std::uint64_t grown = seeds & area; grown != flooded; grown = with_neighbours(flooded) & area) {
        flooded = grown;
    }
    return flooded;
}

} // namespace

GoalFlood::Spill GoalFlood::spill_of(CellPos cell) {
    return {{cell.x & -block_side, cell.y & -block_side, cell.level},
            std::uint64_t{1} << StepTile::bit_of(cell.x, cell.y)};
}

void GoalFlood::start(const Ground& ground, const PathQuery& query) {
    passable_ = crossable_terrains(query.walker, *ground.grid);
    start_ = spill_of(query.from);
    met_start_ = false;
    clear_for_reuse(spills_);
    next_ = 0;
    clear_for_reuse(seen_);
    add(spill_of(query.to));
}

Progress GoalFlood::advance(const Ground& ground, const PathQuery& query, std::int64_t& work) {
    JumpTiles::Layer& layer = ground.grid->jump_tiles().layer(*ground.grid, passable_);
    work += work_for_a_block;
    for (std::uint64_t fresh = 0; fresh == 0 && next_ < spills_.size();) {
        const auto [corner, cells] = spills_[next_++];
        const StepTile::Quarter block = layer.steps_at(corner).quarters[StepTile::quarter_of(corner.x, corner.y)];
        std::uint64_t& seen = seen_[key_of(corner)];
        fresh = cells & block.passable & ~seen;
        const std::uint64_t flooded = flood_within(block.plain, fresh);
        seen |= fresh | flooded;
        spill_around(corner, flooded, block.passable & ~block.plain & ~seen);
        for (std::uint64_t rest = fresh & ~block.plain; rest != 0; rest &= rest - 1) {
            const int bit = std::countr_zero(rest);
            spill_by_the_rules(ground, query, {corner.x + bit % block_side, corner.y + bit / block_side, corner.level});
            ++work;
        }
    }
    if (met_start_) {
        return Progress::found;
    }
    return next_ < spills_.size() ? Progress::searching : Progress::exhausted;
}

void GoalFlood::add(Spill spill) {
    if (spill.cells != 0) {
        met_start_ = met_start_ || (spill.corner == start_.corner && (spill.cells & start_.cells) != 0);
        spills_.push_back(spill);
    }
}

void GoalFlood::spill_around(CellPos corner, std::uint64_t flooded, std::uint64_t irregular) {
    const auto [x, y, level] = corner;
    // The start counts even if it is not passable, since a walker may step off anything.
    met_start_ = met_start_ || (corner == start_.corner && (with_neighbours(flooded) & start_.cells) != 0);
    add({corner, with_neighbours(flooded) & irregular});
    add({{x, y - block_side, level}, flooded << 56U});
    add({{x + block_side, y, level}, (flooded & east_edge) >> 7U});
    add({{x, y + block_side, level}, flooded >> 56U});
    add({{x - block_side, y, level}, (flooded & west_edge) << 7U});
}

void GoalFlood::spill_by_the_rules(const Ground& ground, const PathQuery& query, CellPos cell) {
    const Footing here = footing_at(ground, query.walker, cell);
    if (here.cell.has(Cell::warp) && cell != query.to) {
        return;
    }
    for (const Direction direction :
         {Direction::north, Direction::east, Direction::south, Direction::west, Direction::up, Direction::down}) {
        const bool vertical = direction >= Direction::up;
        if (vertical && !here.cell.has(direction == Direction::up ? Cell::stairs_up : Cell::stairs_down)) {
            continue;
        }
        const CellPos source = neighbour(cell, direction);
        const Footing there = footing_at(ground, query.walker, source);
        if (vertical ? allows_stairs(there, here, direction == Direction::down) : allows_straight(there, here)) {
            add(spill_of(source));
        }
    }
}

} // namespace wildkeep
