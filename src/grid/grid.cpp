#include "wildkeep/grid/grid.hpp"

#include "grid/block_cache.hpp"
#include "grid/jump_tiles.hpp"
#include "grid/patch_index.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace wildkeep {

namespace {

constexpr std::int32_t chunk_shift = 5;
constexpr std::int32_t chunk_side = 1 << chunk_shift;

using Chunk = std::array<Cell, std::size_t{chunk_side} * chunk_side>;

std::size_t index_in_chunk(std::int32_t x, std::int32_t y) {
    return (y & (chunk_side - 1)) * chunk_side + (x & (chunk_side - 1));
}

CellPos chunk_of(CellPos cell) {
    return {cell.x >> chunk_shift, cell.y >> chunk_shift, cell.level};
}

/// What makes up an area: one cell all over it, and the patches to paint on that.
struct Layers {
    Cell base;
    bool wild = false; ///< The wilderness takes the place of `base`.
    std::vector<const Patch*> patches;
};

using UseTable = std::map<std::pair<std::int32_t, TerrainIndex>, TerrainUse>;

void note_use(UseTable& uses, const Rect& area, std::int32_t level, Cell cell) {
    if (!cell.exists()) {
        return;
    }
    const TerrainUse first{level, cell.terrain, cell.flags, cell.height, cell.height, area};
    TerrainUse& use = uses.try_emplace({level, cell.terrain}, first).first->second;
    use.flags |= cell.flags;
    use.lowest = std::min(use.lowest, cell.height);
    use.highest = std::max(use.highest, cell.height);
    use.extent = hull_of(use.extent, area);
    use.cells += area.area();
}

void note_patch(UseTable& uses, const Patch& patch) {
    if (patch.cells.size() == 1) {
        note_use(uses, patch.area, patch.level, patch.cells.front());
        return;
    }
    WILDKEEP_ASSERT(std::ssize(patch.cells) == patch.area.area());
    auto cell = patch.cells.begin();
    for (std::int32_t y = patch.area.y1; y <= patch.area.y2; ++y) {
        for (std::int32_t x = patch.area.x1; x <= patch.area.x2; ++x, ++cell) {
            const std::int32_t run_start = x;
            for (; x < patch.area.x2 && *cell == *std::next(cell); ++cell) {
                ++x;
            }
            note_use(uses, {run_start, y, x, y}, patch.level, *cell);
        }
    }
}

void note_wilderness(UseTable& uses, const GridPlan& plan) {
    for (const TerrainUse& wild : plan.wilderness->terrain_uses(plan.bounds)) {
        TerrainUse& use = uses.try_emplace({0, wild.terrain}, wild).first->second;
        use.lowest = std::min(use.lowest, wild.lowest);
        use.highest = std::max(use.highest, wild.highest);
        use.extent = hull_of(use.extent, wild.extent);
        use.cells = std::min(use.cells + wild.cells, plan.bounds.area());
    }
}

std::vector<TerrainUse> uses_in(const GridPlan& plan) {
    UseTable table;
    std::int64_t covered = 0;
    for (const Patch& patch : plan.patches) {
        note_patch(table, patch);
        covered += patch.level == 0 ? patch.area.area() : 0;
    }
    const auto hides_fill = [&](const Patch& patch) { return patch.level == 0 && covers(patch.area, plan.bounds); };
    if (plan.wilderness) {
        note_wilderness(table, plan);
    } else if (plan.fill.exists() && std::ranges::none_of(plan.patches, hides_fill)) {
        note_use(table, plan.bounds, 0, plan.fill);
        table.at({0, plan.fill.terrain}).cells -= std::min(covered, plan.bounds.area());
    }
    std::vector<TerrainUse> uses;
    for (const auto& [key, use] : table) {
        WILDKEEP_ASSERT(use.terrain < plan.terrains.size());
        uses.push_back(use);
    }
    return uses;
}

} // namespace

struct Grid::Chunks {
    explicit Chunks(const GridPlan& grid_plan) : plan(&grid_plan), patches(grid_plan.patches) {
        for (std::size_t index = 0; index < plan->doors.size(); ++index) {
            doors.emplace(key_of(plan->doors[index]), index);
            doors_by_chunk.emplace(chunk_of(plan->doors[index]), plan->doors[index]);
        }
        corner = chunk_of({plan->bounds.x1, plan->bounds.y1});
        const CellPos last = chunk_of({plan->bounds.x2, plan->bounds.y2});
        columns = std::max(last.x - corner.x + 1, 0);
        if (const std::size_t count = columns * std::max(last.y - corner.y + 1, 0);
            count <= largest_directory && !plan->wilderness) {
            directory.assign(count, unread);
        }
    }

    [[nodiscard]] Layers layers_in(const Rect& area, std::int32_t level) const {
        Layers layers{.base = level == 0 ? plan->fill : Cell{}, .wild = level == 0 && plan->wilderness};
        for (const Patch* patch : patches.touching(area, level)) {
            if (patch->cells.size() == 1 && covers(patch->area, area)) {
                layers = {.base = patch->cells.front()};
            } else {
                layers.patches.push_back(patch);
            }
        }
        return layers;
    }

    std::shared_ptr<const Chunk> make(CellPos place) {
        const std::int32_t west = place.x * chunk_side;
        const std::int32_t north = place.y * chunk_side;
        const Rect area = overlap_of({west, north, west + chunk_side - 1, north + chunk_side - 1}, plan->bounds);
        const auto [base, wild, to_paint] = layers_in(area, place.level);
        if (!wild && to_paint.empty() && !doors_by_chunk.contains(place)) {
            return uniform_chunk(base);
        }

        auto chunk = std::make_shared<Chunk>();
        chunk->fill(base);
        ++made;
        if (wild) {
            plan->wilderness->paint(area, std::span{*chunk}.subspan(index_in_chunk(area.x1, area.y1)), chunk_side);
        }
        for (const Patch* patch : to_paint) {
            const Rect part = overlap_of(patch->area, area);
            for (std::int32_t y = part.y1; y <= part.y2; ++y) {
                Cell* row = &(*chunk)[index_in_chunk(part.x1, y)];
                if (patch->cells.size() == 1) {
                    std::fill_n(row, part.width(), patch->cells.front());
                } else {
                    std::copy_n(&cell_in(*patch, part.x1, y), part.width(), row);
                }
            }
        }
        for (auto [door, end] = doors_by_chunk.equal_range(place); door != end; ++door) {
            (*chunk)[index_in_chunk(door->second.x, door->second.y)].flags |= Cell::door;
        }
        return chunk;
    }

    std::shared_ptr<const Chunk> uniform_chunk(Cell cell) {
        constexpr std::size_t most_kept = 256;
        if (uniform.size() > most_kept) {
            uniform.clear();
        }
        std::shared_ptr<Chunk>& chunk = uniform[std::bit_cast<std::uint32_t>(cell)];
        if (!chunk) {
            chunk = std::make_shared<Chunk>();
            chunk->fill(cell);
        }
        return chunk;
    }

    std::uint8_t entry_at(CellPos place) {
        const auto slot = static_cast<std::size_t>(place.y - corner.y) * columns + (place.x - corner.x);
        if (place.level != 0 || slot >= directory.size()) {
            return mixed;
        }
        if (directory[slot] == unread) [[unlikely]] {
            directory[slot] = entry_for(place);
        }
        return directory[slot];
    }

    const Chunk& get(CellPos place) {
        const std::uint8_t entry = entry_at(place);
        return entry < uncommon ? *common[entry] : cache.get(place, [this](CellPos wanted) { return make(wanted); });
    }

    [[gnu::noinline]] std::uint8_t entry_for(CellPos place) {
        std::shared_ptr<const Chunk> chunk = make(place);
        if (chunk.use_count() == 1) {
            return mixed;
        }
        const auto known = static_cast<std::size_t>(std::ranges::find(common, chunk) - common.begin());
        if (known == common.size() && known < uncommon) {
            common.push_back(std::move(chunk));
        }
        return static_cast<std::uint8_t>(known);
    }

    // Which uniform chunk lies where on the ground level, in a byte each. Walkers all over a large map would miss the
    // processor's cache at every look-up in `cache`. A map too large for it does without, as does a wilderness.
    static constexpr std::size_t largest_directory = std::size_t{1} << 18U;
    static constexpr std::uint8_t uncommon = 253; ///< Uniform, but past the room in `common`.
    static constexpr std::uint8_t mixed = 254;
    static constexpr std::uint8_t unread = 255;
    CellPos corner;
    std::size_t columns = 0;
    std::vector<std::uint8_t> directory;
    std::vector<std::shared_ptr<const Chunk>> common;

    const GridPlan* plan;
    PatchIndex patches;
    boost::unordered_flat_map<std::uint64_t, std::size_t> doors;
    std::multimap<CellPos, CellPos> doors_by_chunk;
    std::map<std::uint32_t, std::shared_ptr<Chunk>> uniform;
    BlockCache<Chunk> cache{max_cache_bytes};
    std::int64_t made = 0;
    JumpTiles jump_tiles;
};

Grid::Grid(GridPlan plan)
    : plan_(std::move(plan)), levels_{0}, uses_(uses_in(plan_)), chunks_(std::make_unique<Chunks>(plan_)) {
    for (const TerrainUse& use : uses_) {
        if (std::ranges::find(levels_, use.level) == levels_.end()) {
            levels_.push_back(use.level);
        }
    }
    std::ranges::sort(levels_);
}

Grid::~Grid() = default;

inline const Cell* Grid::find(CellPos position) const {
    if (!plan_.bounds.contains(position.x, position.y) || position.level < levels_.front() ||
        position.level > levels_.back()) {
        return nullptr;
    }
    const Chunk& chunk = chunks_->get(chunk_of(position));
    return &chunk[index_in_chunk(position.x, position.y)];
}

Cell Grid::at(CellPos position) const {
    const Cell* cell = find(position);
    return cell != nullptr ? *cell : Cell{};
}

void Grid::read_row(CellPos first, std::span<Cell> row) const {
    while (!row.empty()) {
        std::int32_t count = 1;
        if (const Cell* cells = find(first)) {
            const std::int32_t last_in_chunk = std::min(first.x | (chunk_side - 1), plan_.bounds.x2);
            count = std::min(last_in_chunk - first.x + 1, static_cast<std::int32_t>(row.size()));
            std::copy_n(cells, count, row.begin());
        } else {
            row.front() = {};
        }
        first.x += count;
        row = row.subspan(count);
    }
}

std::optional<std::size_t> Grid::door_at(CellPos position) const {
    const auto found = chunks_->doors.find(key_of(position));
    if (found == chunks_->doors.end() || plan_.doors[found->second] != position) {
        return std::nullopt;
    }
    return found->second;
}

bool Grid::is_roofed(CellPos position) const {
    return at(position).has(Cell::roofed) || std::ranges::any_of(levels_, [&](std::int32_t level) {
               return level > position.level && at({position.x, position.y, level}).exists();
           });
}

std::optional<Cell> Grid::sole_cell(const Rect& area, std::int32_t level) const {
    if (!covers(plan_.bounds, area)) {
        return plan_.bounds.overlaps(area) ? std::nullopt : std::optional{Cell{}};
    }
    const Layers layers = chunks_->layers_in(area, level);
    return layers.patches.empty() && !layers.wild ? std::optional{layers.base} : std::nullopt;
}

Rect Grid::plain_around(CellPos position) const {
    const CellPos place = chunk_of(position);
    if (!plan_.bounds.contains(position.x, position.y) || chunks_->entry_at(place) == Chunks::mixed) {
        return rect_of(position);
    }
    const std::int32_t west = place.x * chunk_side;
    const std::int32_t north = place.y * chunk_side;
    return overlap_of({west, north, west + chunk_side - 1, north + chunk_side - 1}, plan_.bounds);
}

JumpTiles& Grid::jump_tiles() const {
    return chunks_->jump_tiles;
}

std::size_t Grid::cache_bytes() const {
    return chunks_->cache.bytes();
}

Grid::Tally Grid::chunk_tally() const {
    return {chunks_->cache.size(), chunks_->made};
}

void Grid::unload_idle(std::size_t calls) const {
    chunks_->cache.forget_idle(calls);
    chunks_->jump_tiles.forget_idle(calls);
}

} // namespace wildkeep
