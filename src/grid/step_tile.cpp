#include "grid/step_tile.hpp"

#include "grid/footing.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace wildkeep {

namespace {

constexpr std::uint8_t special_flags = Cell::door | Cell::stairs_up | Cell::stairs_down | Cell::warp;

/// A tile's cells with a rim of one more all round.
struct PaddedTile {
    static constexpr std::int32_t side = StepTile::side + 2;
    static constexpr std::size_t size = std::size_t{side} * side;

    static constexpr std::int32_t index_of(std::int32_t x, std::int32_t y) { return (y + 1) * side + x + 1; }

    static constexpr std::int32_t beside(std::int32_t index, std::size_t way) {
        return index + direction_offsets[way].y * side + direction_offsets[way].x;
    }

    [[nodiscard]] Footing footing(std::int32_t index) const {
        return {.cell = cells[index], .passable = passable[index] != 0, .clear = passable[index] != 0};
    }

    std::array<Cell, size> cells;
    std::array<std::uint8_t, size> passable{}; ///< All bits set, or none.
    bool may_have_ledges = false;
    bool has_special_cells = false;
};

PaddedTile survey_of(const Grid& grid, const std::bitset<256>& crossable, CellPos place) {
    PaddedTile survey;
    for (std::int32_t y = -1; y <= StepTile::side; ++y) {
        grid.read_row({place.x * StepTile::side - 1, place.y * StepTile::side + y, place.level},
                      std::span{survey.cells}.subspan(PaddedTile::index_of(-1, y), PaddedTile::side));
    }
    std::int16_t lowest = std::numeric_limits<std::int16_t>::max();
    std::int16_t highest = std::numeric_limits<std::int16_t>::min();
    for (std::size_t index = 0; index < PaddedTile::size; ++index) {
        const Cell cell = survey.cells[index];
        if (crossable[cell.terrain] && !cell.has(Cell::blocked)) {
            survey.passable[index] = 0xff;
            survey.has_special_cells |= (cell.flags & special_flags) != 0;
            lowest = std::min(lowest, cell.height);
            highest = std::max(highest, cell.height);
        }
    }
    survey.may_have_ledges = highest - lowest > max_climb;
    return survey;
}

/// What allowed_steps comes to with no ledge about, in a form that the compiler does a row at a time.
std::uint8_t steps_on_the_flat(const PaddedTile& survey, std::int32_t index) {
    const auto open = [&](std::size_t way) {
        return survey.passable[PaddedTile::beside(index, way % flat_directions)];
    };
    std::uint8_t steps = 0;
#pragma GCC unroll 4
    for (std::size_t way = 0; way < flat_directions; way += 2) {
        steps |= static_cast<std::uint8_t>(open(way) & (1U << way | (open(way + 1) & open(way + 2) & 2U << way)));
    }
    return steps;
}

void make_irregular(StepTile& tile, std::int32_t x, std::int32_t y) {
    tile.quarters[StepTile::quarter_of(x, y)].plain &= ~(std::uint64_t{1} << StepTile::bit_of(x, y));
}

void mind_ledges(StepTile& tile, const PaddedTile& survey) {
    constexpr unsigned straight_steps = 0x55;
    for (std::int32_t y = 0; y < StepTile::side; ++y) {
        for (std::int32_t x = 0; x < StepTile::side; ++x) {
            const std::int32_t index = PaddedTile::index_of(x, y);
            bool near_a_ledge = false;
#pragma GCC unroll 8
            for (std::size_t way = 0; way < flat_directions; ++way) {
                // Two neighbours that are each half a climb from this cell are within a climb of each other.
                const int rise = survey.cells[PaddedTile::beside(index, way)].height - survey.cells[index].height;
                near_a_ledge |= std::abs(rise) > max_climb / 2;
            }
            if (!near_a_ledge) {
                continue;
            }
            std::array<Footing, flat_directions> around;
            for (std::size_t way = 0; way < flat_directions; ++way) {
                around[way] = survey.footing(PaddedTile::beside(index, way));
            }
            std::uint8_t& steps = tile.steps[StepTile::index_of(x, y)];
            const std::uint8_t on_the_flat = std::exchange(steps, allowed_steps(survey.footing(index), around));
            if (((steps ^ on_the_flat) & straight_steps) != 0) {
                make_irregular(tile, x, y);
            }
        }
    }
}

void mind_special_cells(StepTile& tile, const PaddedTile& survey) {
    for (std::int32_t y = -1; y <= StepTile::side; ++y) {
        for (std::int32_t x = -1; x <= StepTile::side; ++x) {
            if ((survey.cells[PaddedTile::index_of(x, y)].flags & special_flags) == 0) {
                continue;
            }
            for (std::int32_t row = std::max(y - 1, 0); row <= std::min(y + 1, StepTile::last); ++row) {
                for (std::int32_t column = std::max(x - 1, 0); column <= std::min(x + 1, StepTile::last); ++column) {
                    tile.steps[StepTile::index_of(column, row)] = 0;
                }
            }
            if (Rect{0, 0, StepTile::last, StepTile::last}.contains(x, y)) {
                make_irregular(tile, x, y);
            }
        }
    }
}

} // namespace

std::shared_ptr<const StepTile> make_step_tile(const Grid& grid, const std::bitset<256>& crossable, CellPos place) {
    const PaddedTile survey = survey_of(grid, crossable, place);
    StepTile tile;
    for (std::int32_t y = 0; y < StepTile::side; ++y) {
        for (std::int32_t x = 0; x < StepTile::side; ++x) {
            tile.terrains[y * StepTile::side + x] = survey.cells[PaddedTile::index_of(x, y)].terrain;
            tile.steps[y * StepTile::side + x] = steps_on_the_flat(survey, PaddedTile::index_of(x, y));
        }
        for (const std::int32_t first : {0, 8}) {
            unsigned bits = 0;
#pragma GCC unroll 8
            for (std::int32_t x = 0; x < 8; ++x) {
                bits |= survey.passable[PaddedTile::index_of(first + x, y)] & 1U << x;
            }
            StepTile::Quarter& quarter = tile.quarters[StepTile::quarter_of(first, y)];
            quarter.passable |= std::uint64_t{bits} << StepTile::bit_of(first, y);
            quarter.plain = quarter.passable;
        }
    }
    if (survey.may_have_ledges) {
        mind_ledges(tile, survey);
    }
    if (survey.has_special_cells) {
        mind_special_cells(tile, survey);
    }
    return std::make_shared<StepTile>(tile);
}

} // namespace wildkeep
