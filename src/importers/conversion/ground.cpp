#include "importers/conversion/ground.hpp"

#include <algorithm>
#include <set>

namespace wildkeep::importers {

namespace ground {

namespace {

/// Rectangles that do not overlap.
using Shape = std::vector<Rect>;

/// A region tries 100 cells for each NPC, so with one cell in ten to suit it, it all but always finds one.
constexpr std::int64_t enough_share = 10;

void cut(Shape& shape, const Rect& hole) {
    Shape rest;
    for (const Rect& rect : shape) {
        if (!rect.overlaps(hole)) {
            rest.push_back(rect);
            continue;
        }
        const Rect gone = overlap_of(rect, hole);
        for (const Rect& side :
             {Rect{rect.x1, rect.y1, rect.x2, gone.y1 - 1}, Rect{rect.x1, gone.y2 + 1, rect.x2, rect.y2},
              Rect{rect.x1, gone.y1, gone.x1 - 1, gone.y2}, Rect{gone.x2 + 1, gone.y1, rect.x2, gone.y2}}) {
            if (side.width() > 0 && side.height() > 0) {
                rest.push_back(side);
            }
        }
    }
    shape = std::move(rest);
}

Shape without(Shape shape, const Shape& holes) {
    for (const Rect& hole : holes) {
        cut(shape, hole);
    }
    return shape;
}

void join(Shape& shape, const Shape& more) {
    const Shape added = without(more, shape);
    shape.insert(shape.end(), added.begin(), added.end());
}

std::int64_t shared_area(const Shape& one, const Shape& other) {
    std::int64_t area = 0;
    for (const Rect& first : one) {
        for (const Rect& second : other) {
            area += first.overlaps(second) ? overlap_of(first, second).area() : 0;
        }
    }
    return area;
}

/// Where a region spawns, and on what.
struct Habitat {
    const SpawnRegion* region = nullptr;
    Shape cells;
    std::int64_t area = 0;
    bool needs_land = false;
    bool needs_water = false;

    [[nodiscard]] bool is_sea() const { return needs_water && !needs_land; }

    [[nodiscard]] bool has_room(const Shape& water) const {
        const std::int64_t wet = shared_area(cells, water);
        return (is_sea() ? wet : area - wet) * enough_share >= area;
    }
};

void add_needs(const Catalog& catalog, const std::vector<NpcChoice>& pool, std::set<ContentId>& seen,
               Habitat& habitat) {
    for (const NpcChoice& choice : pool) {
        if (choice.mobile) {
            const Movement movement = catalog.mobiles.find(choice.mobile)->walker.movement;
            habitat.needs_land = habitat.needs_land || movement == Movement::land;
            habitat.needs_water = habitat.needs_water || movement == Movement::water;
        } else if (seen.insert(choice.list).second) {
            add_needs(catalog, catalog.npc_lists.find(choice.list)->entries, seen, habitat);
        }
    }
}

std::vector<Habitat> habitats_of(const Catalog& catalog, const MapSize& map) {
    std::vector<Habitat> habitats;
    for (const Definitions<SpawnRegion>* regions : {&catalog.npc_regions, &catalog.item_regions}) {
        for (const SpawnRegion& region : *regions) {
            if (region.map.text() != map.id) {
                continue;
            }
            Habitat habitat{.region = &region, .needs_land = !region.items.empty()};
            std::set<ContentId> seen;
            add_needs(catalog, region.pool, seen, habitat);
            for (const Rect& area : region.areas) {
                if (area.overlaps(map.bounds())) {
                    join(habitat.cells, without({overlap_of(area, map.bounds())}, region.exclude));
                }
            }
            habitat.area = shared_area(habitat.cells, {map.bounds()});
            habitats.push_back(std::move(habitat));
        }
    }
    return habitats;
}

/// Takes a land region's cells out of the water, or as many as leaves every region of swimmers enough.
bool raise_island(Shape& water, const Habitat& drowned, const std::vector<Habitat>& habitats) {
    for (const std::int32_t divisor : {1, 2, 4, 8}) {
        Shape island = drowned.cells;
        for (Rect& rect : island) {
            if (rect.width() >= rect.height()) {
                rect.x2 = rect.x1 + (rect.width() - 1) / divisor;
            } else {
                rect.y2 = rect.y1 + (rect.height() - 1) / divisor;
            }
        }
        Shape rest = without(water, island);
        const auto is_stranded = [&](const Habitat& other) {
            return other.is_sea() && shared_area(other.cells, island) > 0 && !other.has_room(rest);
        };
        if (std::ranges::none_of(habitats, is_stranded)) {
            water = std::move(rest);
            return true;
        }
    }
    return false;
}

Shape water_for(Conversion& conversion, const std::vector<Habitat>& habitats) {
    Shape water;
    for (const Habitat& habitat : habitats) {
        if (habitat.is_sea()) {
            join(water, habitat.cells);
        }
    }
    for (const Habitat& habitat : habitats) {
        const SpawnRegion& region = *habitat.region;
        const Origin& origin = conversion.region_origins[std::string{region.id.text()}];
        if (habitat.area == 0) {
            conversion.warn(origin, "{} has no cell to spawn on: all are excluded or off the map", region.id);
        } else if (region.pref_z < 0 && !region.z) {
            conversion.warn(origin, "{} cannot spawn on flat ground, as its pref_z is below 0", region.id);
        } else if (habitat.is_sea()) {
            conversion.warn(origin, "water is laid under {}, for its water creatures", region.id);
        } else if (habitat.needs_land && !habitat.has_room(water)) {
            conversion.warn(origin, "{} needs land but lies under another region's water: {}", region.id,
                            raise_island(water, habitat, habitats) ? "it gets an island" : "it may not fill");
        }
        if (habitat.needs_land && habitat.needs_water) {
            conversion.warn(origin, "{} has land creatures, so it gets no water for its water creatures", region.id);
        }
    }
    return water;
}

/// `height` is in tenths of a metre.
void write_segments(Conversion& conversion, const MapSize& map, const Shape& shape, std::string_view terrain,
                    std::int32_t height) {
    int number = 0;
    for (const Rect& rect : shape) {
        const std::string name = fmt::format("{}_{:03}", terrain, ++number);
        std::string text =
            fmt::format("id = {}\nmap = {}\norigin = {{ x = {}, y = {} }}\nwidth = {}\nheight = {}\nfill = \"{}\"\n",
                        quoted_text(map.id + '_' + name), quoted_text(map.id), rect.x1, rect.y1, rect.width(),
                        rect.height(), terrain);
        if (height != 0) {
            text += fmt::format("heights = [{{ x1 = 0, y1 = 0, x2 = {}, y2 = {}, height = {:.1f} }}]\n",
                                rect.width() - 1, rect.height() - 1, height / 10.0);
        }
        conversion.append(fmt::format("segments/{}/{}.toml", map.id, name), text);
    }
}

/// A region spawns nothing above its `z`, so a map's ground goes as low as the lowest.
void write_ground(Conversion& conversion, const MapSize& map, const std::vector<Habitat>& habitats,
                  const Shape& water) {
    constexpr std::int32_t deepest = -10'000;
    std::int32_t height = 0;
    for (const Habitat& habitat : habitats) {
        height = std::clamp(habitat.region->z.value_or(0), deepest, height);
    }
    write_segments(conversion, map, water, "water", height);
    std::string note = fmt::format("{} is {} x {} of open ground, with {} rectangles of water", map.name, map.width,
                                   map.height, water.size());
    if (height < 0) {
        write_segments(conversion, map, without({map.bounds()}, water), "grass", height);
        note += fmt::format(", all at {:.1f} m so that no region's z is under it", height / 10.0);
    }
    conversion.notes.push_back(note + '.');
}

/// How like a town a place is: first whether it is in Britain, then how many small regions, such as shops, are near.
using TownScore = std::pair<bool, int>;

struct Candidate {
    TownScore bustle;
    Start start;
};

std::optional<Candidate> busiest_place(const MapSize& map, const std::vector<Habitat>& habitats, const Shape& water) {
    constexpr Rect britain{1410, 1500, 1690, 1780};
    constexpr std::int64_t shop_area = 400;
    constexpr std::int32_t block = 64;
    const bool has_britain = map.id == "felucca" || map.id == "trammel";
    std::map<std::pair<std::int32_t, std::int32_t>, int> shops;
    std::optional<Candidate> best;
    for (const Habitat& habitat : habitats) {
        const Shape dry = habitat.region->pool.empty() ? Shape{} : without(habitat.cells, water);
        if (dry.empty()) {
            continue;
        }
        const CellPos middle{(dry[0].x1 + dry[0].x2) / 2, (dry[0].y1 + dry[0].y2) / 2};
        int& nearby = shops[{middle.x / block, middle.y / block}];
        nearby += habitat.area <= shop_area ? 1 : 0;
        const TownScore bustle{has_britain && britain.contains(middle.x, middle.y), nearby};
        if (!best || bustle > best->bustle) {
            best = Candidate{bustle, {map.id, middle}};
        }
    }
    return best;
}

} // namespace

} // namespace ground

std::optional<Start> lay_ground(Conversion& conversion, const Catalog& catalog) {
    conversion.notes.emplace_back("The source has no terrain. Each map has its real size and open ground, with water "
                                  "under each region that has a water creature and no land-only one.");
    std::optional<ground::Candidate> best;
    for (const MapSize& map : conversion.maps) {
        const std::vector<ground::Habitat> habitats = ground::habitats_of(catalog, map);
        const ground::Shape water = ground::water_for(conversion, habitats);
        ground::write_ground(conversion, map, habitats, water);
        const std::optional<ground::Candidate> place = ground::busiest_place(map, habitats, water);
        if (place && (!best || place->bustle > best->bustle)) {
            best = place;
        }
    }
    if (!best) {
        return std::nullopt;
    }
    conversion.notes.push_back(fmt::format("Players start {} at ({}, {}) on {}.",
                                           best->bustle.first ? "in Britain," : "where small regions are thickest,",
                                           best->start.cell.x, best->start.cell.y, best->start.map));
    return best->start;
}

} // namespace wildkeep::importers
