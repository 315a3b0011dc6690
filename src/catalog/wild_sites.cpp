#include "wildkeep/catalog/wild_sites.hpp"

#include "wildkeep/core/random.hpp"

namespace wildkeep {

namespace {

constexpr std::int32_t plot_shift = 3;
static_assert(plot_cells == 1 << plot_shift);
constexpr unsigned plot_bits = 20;
constexpr std::int32_t plot_bias = 1 << (plot_bits - 1);

/// How many cells of a plot are tried, in case the first has a tree on it.
constexpr int site_tries = 6;

template <typename Entry>
const Entry* pick_by_weight(const std::vector<Entry>& entries, Random& random) {
    std::uint64_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.weight;
    }
    std::uint64_t roll = total > 0 ? random.below(total) : 0;
    for (const Entry& entry : entries) {
        if (roll < entry.weight) {
            return &entry;
        }
        roll -= entry.weight;
    }
    return nullptr;
}

bool suits_site(const Catalog& catalog, const LandSample& sample, const Walker& walker) {
    const Terrain& terrain = catalog.terrains[sample.cell.terrain];
    return !sample.in_segment && !sample.clearing && terrain.spawnable && overlaps(terrain.movement, walker.movement) &&
           !walker.avoids[sample.cell.terrain];
}

} // namespace

std::uint64_t site_number(SiteKind kind, CellPos in_plot) {
    const auto biased = [](std::int32_t cell) {
        const std::int32_t plot = (cell >> plot_shift) + plot_bias;
        return static_cast<std::uint64_t>(plot);
    };
    return (biased(in_plot.y) << plot_bits | biased(in_plot.x)) << 1U | std::to_underlying(kind);
}

SiteKind kind_of_site(std::uint64_t number) {
    return static_cast<SiteKind>(number & 1U);
}

CellPos plot_corner(std::uint64_t number) {
    const auto corner = [](std::uint64_t bits) {
        return (static_cast<std::int32_t>(bits & ((1U << plot_bits) - 1)) - plot_bias) * plot_cells;
    };
    return {corner(number >> 1U), corner(number >> (plot_bits + 1))};
}

std::optional<SiteContents> site_contents(const Catalog& catalog, const WildMap& map, std::uint64_t number) {
    Random random{mix_bits(mix_bits(map.land->plan().shape.seed) ^ number)};
    const std::uint64_t roll = random.below(chance_unit);
    const bool is_resource = kind_of_site(number) == SiteKind::resource;
    if (roll >= (is_resource ? map.best_resource_chance : map.best_encounter_chance)) {
        return std::nullopt;
    }
    const CellPos corner = plot_corner(number);
    const auto any_cell = [&] {
        return CellPos{corner.x + random.between(0, plot_cells - 1), corner.y + random.between(0, plot_cells - 1)};
    };
    SiteContents site{.cell = any_cell()};
    LandSample sample = map.land->sample(site.cell.x, site.cell.y);
    const std::size_t kind = sample.kind;
    const Biome& biome = *catalog.wilds->biomes.find(map.biomes[kind]);
    if (roll >= (is_resource ? biome.resource_chance : biome.encounter_chance)) {
        return std::nullopt;
    }
    site.resource = is_resource ? pick_by_weight(biome.resources, random) : nullptr;
    site.encounter = is_resource ? nullptr : pick_by_weight(biome.encounters, random);
    // A node may lie in water, for swimmers or for whoever can reach it from the bank.
    const Walker walker =
        is_resource ? Walker{.movement = Movement::both} : catalog.mobiles.find(site.encounter->mobile)->walker;
    for (int tries = 0; tries < site_tries; ++tries) {
        if (sample.kind == kind && map.bounds.contains(site.cell.x, site.cell.y) &&
            suits_site(catalog, sample, walker)) {
            site.z = sample.cell.z();
            return site;
        }
        site.cell = any_cell();
        sample = map.land->sample(site.cell.x, site.cell.y);
    }
    return std::nullopt;
}

} // namespace wildkeep
