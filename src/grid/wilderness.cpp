// Noise is read at every fourth cell each way and interpolated between, which is most of why a cell is cheap. Then a
// cell gets its biome, the cover of that or of one nearby, and its height; and segments and clearings have their say.
#include "wildkeep/grid/wilderness.hpp"

#include "grid/anchor.hpp"
#include "grid/climate_chart.hpp"
#include "grid/noise.hpp"
#include "grid/patch_index.hpp"
#include "grid/rects.hpp"
#include "wildkeep/core/assert.hpp"
#include "wildkeep/core/random.hpp"

#include <algorithm>
#include <bitset>
#include <limits>

namespace wildkeep {

namespace {

constexpr std::int32_t lattice_shift = 2;
constexpr std::int32_t lattice_step = 1 << lattice_shift;
constexpr std::size_t lattice_side = Wilderness::widest_area / lattice_step + 2;
constexpr std::int32_t grain_scale = 14;

bool suits(const ClimateBox& box, const LandClimate& climate) {
    bool within_all = true;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
        within_all &= climate[axis] >= box[axis].min && climate[axis] < box[axis].max;
    }
    return within_all;
}

TerrainIndex terrain_from(const LandCover& cover, const LandClimate& climate, std::uint32_t roll) {
    for (const ScatterRule& feature : cover.features) {
        if (suits(feature.where, climate)) {
            if (roll < feature.chance) {
                return feature.terrain;
            }
            roll -= feature.chance;
        }
    }
    return cover.ground;
}

LandCover renumbered(LandCover cover, const std::array<TerrainIndex, 256>& twins) {
    cover.ground = twins[cover.ground];
    for (ScatterRule& feature : cover.features) {
        feature.terrain = twins[feature.terrain];
    }
    return cover;
}

std::array<Noise, 4> noises_of(const LandShape& shape) {
    const auto seed = [&](std::string_view purpose) { return Random::for_purpose(shape.seed, purpose).state; };
    return {Noise{seed("elevation"), shape.scale, shape.octaves, shape.persistence, shape.lacunarity},
            Noise{seed("moisture"), std::int64_t{2} * shape.scale, 4, 500, 2200},
            Noise{seed("temperature"), std::int64_t{4} * shape.scale, 3, 450, 2600},
            Noise{seed("grain"), grain_scale, 1, 500, 2000}};
}

} // namespace

struct Wilderness::Land {
    using Anchors = std::vector<const Anchor*>;

    Land(LandPlan land_plan, std::span<const Terrain> terrains)
        : plan(std::move(land_plan)),
          noises(noises_of(plan.shape)),
          chart(plan.kinds),
          cell_seed(Random::for_purpose(plan.shape.seed, "cover").state) {
        for (std::size_t terrain = 0; terrain < terrains.size(); ++terrain) {
            walkable[terrain] = overlaps(terrains[terrain].movement, Movement::land);
        }
        for (const Footprint& footprint : plan.footprints) {
            anchors.push_back(anchor_of(footprint, plan.shape));
        }
        index_anchors();
        // A clearing lies at the height that the land would have without any.
        std::vector<Anchor> discs;
        for (const Clearing& clearing : plan.clearings) {
            visit(rect_of(clearing.centre), [&](std::int32_t, std::int32_t, const LandSample& found) {
                discs.push_back(anchor_of(clearing, discs.size(), found.cell.height, plan.shape));
            });
        }
        anchors.insert(anchors.begin(), discs.begin(), discs.end());
        index_anchors();
    }

    void index_anchors() {
        reaches.clear();
        for (const Anchor& anchor : anchors) {
            reaches.push_back({.area = anchor.reach});
        }
        index.emplace(reaches);
    }

    [[nodiscard]] Anchors anchors_near(const Rect& area) const {
        Anchors near;
        for (const Patch* reach : index->touching(area, 0)) {
            near.push_back(&anchors[reach - reaches.data()]);
        }
        return near;
    }

    [[nodiscard]] LandClimate climate_at(std::int32_t x, std::int32_t y, const Anchors& near) const {
        LandClimate climate{noises[0].at(x, y), noises[1].at(x, y), noises[2].at(x, y), noises[3].at(x, y)};
        const std::int32_t natural = climate[elevation_axis];
        for (const Anchor* anchor : near) {
            climate[elevation_axis] = std::max(climate[elevation_axis], anchor->raised(natural, x, y));
        }
        return climate;
    }

    /// The climate as one cell's cover feels it. The dice make a border a band in which one cover thins into the next.
    [[nodiscard]] LandClimate jittered(LandClimate climate, std::uint64_t dice) const {
        for (std::size_t axis = 0; axis < grain_axis; ++axis, dice >>= 12U) {
            const auto offset = static_cast<std::int32_t>(dice & 63U) - static_cast<std::int32_t>(dice >> 6U & 63U);
            climate[axis] =
                std::clamp(climate[axis] + offset * plan.shape.transition / 64, 1 - climate_unit, climate_unit - 1);
        }
        return climate;
    }

    [[nodiscard]] LandSample cell_at(std::int32_t x, std::int32_t y, const LandClimate& climate,
                                     const Anchors& near) const {
        const std::uint64_t dice = mix_bits(cell_seed ^ key_of({x, y}));
        const auto roll = static_cast<std::uint32_t>(dice >> 40U) % chance_unit;
        LandSample found{.climate = climate, .kind = chart.kind_of(climate)};
        const LandClimate felt = jittered(climate, dice);
        const LandKind& own = plan.kinds[found.kind];
        const LandKind& other = plan.kinds[chart.kind_of(felt)];
        const LandCover& cover = own.blends && other.blends ? other.cover : own.cover;
        found.cell = {.terrain = terrain_from(cover, felt, roll),
                      .height = static_cast<std::int16_t>(natural_height(plan.shape, climate[elevation_axis]))};
        if (!near.empty()) [[unlikely]] {
            meet_anchors(found, {x, y}, near, cover.ground, roll);
        }
        return found;
    }

    void meet_anchors(LandSample& found, CellPos at, const Anchors& near, TerrainIndex ground,
                      std::uint32_t roll) const {
        const Anchor* nearest = nullptr;
        std::int32_t least = std::numeric_limits<std::int32_t>::max();
        std::int32_t height = found.cell.height;
        bool on_verge = false;
        for (const Anchor* anchor : near) {
            if (!anchor->reach.contains(at.x, at.y)) {
                continue;
            }
            const std::int32_t distance = anchor->distance(at.x, at.y);
            height = anchor->levelled(anchor->eased(height, distance), at.x, at.y);
            on_verge = on_verge || (anchor->footprint.open && distance <= Anchor::verge);
            found.in_segment = found.in_segment || (distance == 0 && !anchor->clearing);
            found.clearing = distance == 0 && anchor->clearing ? anchor->index : found.clearing;
            // The way into a segment matters more than a clearing's being level.
            const std::int32_t rank =
                !anchor->clearing && distance <= Anchor::verge ? distance - Anchor::firm : distance;
            if (rank <= least) {
                least = rank;
                nearest = anchor;
            }
        }
        found.cell.height =
            static_cast<std::int16_t>(nearest != nullptr ? nearest->levelled(height, at.x, at.y) : height);
        if (found.clearing) {
            const Clearing& clearing = plan.clearings[*found.clearing];
            found.cell.terrain = at == clearing.centre && clearing.centrepiece
                                     ? *clearing.centrepiece
                                     : terrain_from(clearing.cover, found.climate, roll);
        } else if (on_verge && !walkable[found.cell.terrain]) {
            found.cell.terrain = walkable[ground] ? ground : plan.verge;
        }
    }

    /// Calls `use(x, y, sample)` for each cell.
    void visit(const Rect& area, auto use) const {
        WILDKEEP_ASSERT(area.width() <= widest_area && area.height() <= widest_area);
        const Anchors near = anchors_near(area);
        const Rect points{area.x1 >> lattice_shift, area.y1 >> lattice_shift, (area.x2 >> lattice_shift) + 1,
                          (area.y2 >> lattice_shift) + 1};
        std::array<std::array<LandClimate, lattice_side>, lattice_side> lattice;
        for (std::int32_t row = 0; row < points.height(); ++row) {
            for (std::int32_t column = 0; column < points.width(); ++column) {
                lattice[row][column] =
                    climate_at((points.x1 + column) * lattice_step, (points.y1 + row) * lattice_step, near);
            }
        }
        for (std::int32_t y = area.y1; y <= area.y2; ++y) {
            const auto& north = lattice[(y >> lattice_shift) - points.y1];
            const auto& south = lattice[(y >> lattice_shift) - points.y1 + 1];
            const std::int32_t down = y & (lattice_step - 1);
            for (std::int32_t x = area.x1; x <= area.x2; ++x) {
                const std::int32_t column = (x >> lattice_shift) - points.x1;
                const std::int32_t across = x & (lattice_step - 1);
                LandClimate climate;
                for (std::size_t axis = 0; axis < climate.size(); ++axis) {
                    const std::int32_t west = north[column][axis] * (lattice_step - down) + south[column][axis] * down;
                    const std::int32_t east =
                        north[column + 1][axis] * (lattice_step - down) + south[column + 1][axis] * down;
                    climate[axis] = (west * (lattice_step - across) + east * across) >> (2 * lattice_shift);
                }
                use(x, y, cell_at(x, y, climate, near));
            }
        }
    }

    LandPlan plan;
    std::array<Noise, 4> noises; ///< By ClimateAxis.
    ClimateChart chart;
    std::uint64_t cell_seed;
    std::bitset<256> walkable;
    std::vector<Anchor> anchors; ///< The clearings, then the segments.
    std::vector<Patch> reaches;  ///< Of each anchor, for the index.
    std::optional<PatchIndex> index;
};

Wilderness::Wilderness(LandPlan plan, std::span<const Terrain> terrains)
    : land_(std::make_unique<const Land>(std::move(plan), terrains)) {}

Wilderness::~Wilderness() = default;

const LandPlan& Wilderness::plan() const {
    return land_->plan;
}

void Wilderness::paint(const Rect& area, std::span<Cell> cells, std::size_t stride) const {
    land_->visit(area, [&](std::int32_t x, std::int32_t y, const LandSample& found) {
        cells[(y - area.y1) * stride + (x - area.x1)] = found.cell;
    });
}

LandSample Wilderness::sample(std::int32_t x, std::int32_t y) const {
    LandSample sample;
    land_->visit({x, y, x, y}, [&](std::int32_t, std::int32_t, const LandSample& found) { sample = found; });
    return sample;
}

std::vector<TerrainUse> Wilderness::terrain_uses(const Rect& bounds) const {
    const LandPlan& plan = land_->plan;
    TerrainUse any{.highest = static_cast<std::int16_t>(natural_height(plan.shape, climate_unit))};
    for (const Footprint& footprint : plan.footprints) {
        any.lowest = std::min(any.lowest, std::ranges::min(footprint.rim));
        any.highest = std::max(any.highest, std::ranges::max(footprint.rim));
    }
    std::vector<TerrainUse> uses;
    const auto add = [&](TerrainIndex terrain, const Rect& extent) {
        uses.push_back({0, terrain, 0, any.lowest, any.highest, extent, extent.area()});
    };
    const auto add_cover = [&](const LandCover& cover, const Rect& extent) {
        add(cover.ground, extent);
        for (const ScatterRule& feature : cover.features) {
            add(feature.terrain, extent);
        }
    };
    for (const LandKind& kind : plan.kinds) {
        add_cover(kind.cover, bounds);
    }
    for (const Anchor& anchor : land_->anchors) {
        const Rect& area = anchor.footprint.area;
        add(plan.verge,
            {area.x1 - Anchor::firm, area.y1 - Anchor::firm, area.x2 + Anchor::firm, area.y2 + Anchor::firm});
        if (anchor.clearing) {
            add_cover(anchor.clearing->cover, area);
            add(anchor.clearing->centrepiece.value_or(anchor.clearing->cover.ground), area);
        }
    }
    return uses;
}

std::optional<Rect> Wilderness::differences(const Wilderness& after, const std::array<TerrainIndex, 256>& twins) const {
    const LandPlan& old_plan = land_->plan;
    const LandPlan& new_plan = after.plan();
    const auto same_kind = [&](const LandKind& old, const LandKind& now) {
        return LandKind{old.where, renumbered(old.cover, twins), old.blends} == now;
    };
    if (old_plan.shape != new_plan.shape || twins[old_plan.verge] != new_plan.verge ||
        !std::ranges::equal(old_plan.kinds, new_plan.kinds, same_kind)) {
        return Rect{-max_coordinate, -max_coordinate, max_coordinate, max_coordinate};
    }
    const auto same = [&](const Anchor& old, const Anchor& now) {
        std::optional<Clearing> clearing = old.clearing;
        if (clearing) {
            clearing->cover = renumbered(clearing->cover, twins);
            clearing->centrepiece = clearing->centrepiece ? std::optional{twins[*clearing->centrepiece]} : std::nullopt;
        }
        return old.footprint == now.footprint && clearing == now.clearing;
    };
    std::span<const Anchor> old_ones = land_->anchors;
    std::span<const Anchor> new_ones = after.land_->anchors;
    while (!old_ones.empty() && !new_ones.empty() && same(old_ones.front(), new_ones.front())) {
        old_ones = old_ones.subspan(1);
        new_ones = new_ones.subspan(1);
    }
    while (!old_ones.empty() && !new_ones.empty() && same(old_ones.back(), new_ones.back())) {
        old_ones = old_ones.first(old_ones.size() - 1);
        new_ones = new_ones.first(new_ones.size() - 1);
    }
    std::optional<Rect> hull;
    for (const std::span<const Anchor> anchors : {old_ones, new_ones}) {
        for (const Anchor& anchor : anchors) {
            hull = hull_of(hull.value_or(anchor.reach), anchor.reach);
        }
    }
    return hull;
}

} // namespace wildkeep
