#include "content/wilds/wilds.hpp"

#include "content/decoders.hpp"
#include "content/wilds/biomes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace wildkeep::content {

namespace {

/// The least and greatest coordinate along one axis.
std::optional<std::pair<std::int32_t, std::int32_t>> read_wild_extent(const Value& size, const Value& min,
                                                                      const Value& max) {
    const std::optional<std::int32_t> cells = size.int32(1, max_coordinate);
    const std::optional<std::int32_t> least = min.int32(-max_coordinate, max_coordinate - 1);
    const std::optional<std::int32_t> most = max.int32(-max_coordinate, max_coordinate - 1);
    if ((size && !cells) || (min && !least) || (max && !most)) {
        return std::nullopt;
    }
    if (size && (min || max)) {
        (min ? min : max)
            .error("the map has a {} as well; give that or {}", in_quotes(size.key()),
                   in_quotes((min ? min : max).key()));
        return std::nullopt;
    }
    if (least && most && *least > *most) {
        max.error("{} is below {}", in_quotes(max.key()), in_quotes(min.key()));
        return std::nullopt;
    }
    return cells ? std::pair{0, *cells - 1}
                 : std::pair{least.value_or(-max_coordinate), most.value_or(max_coordinate - 1)};
}

/// Each `wilderness` of the world file, with its map's id as written.
std::vector<std::pair<std::string_view, Value>> wilderness_tables(const Loading& loading) {
    std::vector<std::pair<std::string_view, Value>> tables;
    for (const ParsedFile* file : loading.files_of(FileKind::world)) {
        const Value maps = file->value().peek("map");
        for (const Node& node : maps.is(Node::Kind::list) ? maps.node()->children : std::span<const Node>{}) {
            const Node* id = node.find("id");
            if (const Value table = Value{node, file->report}.peek("wilderness")) {
                tables.emplace_back(id != nullptr ? std::string_view{id->text} : "", table);
            }
        }
    }
    return tables;
}

bool has_wilderness(const Loading& loading, ContentId map) {
    return std::ranges::any_of(wilderness_tables(loading),
                               [&](const auto& table) { return table.first == map.text(); });
}

LandLevels read_land_levels(Fields& fields) {
    LandLevels levels{-3, -1, 3, 5, 7};
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const Value value = fields[land_level_names.at(index)];
        levels.at(index) = read_climate_value(value).value_or(levels.at(index) * climate_unit / 10);
        if (index > 0 && levels.at(index) < levels.at(index - 1)) {
            value.error("{} is below {}; the levels must rise from water to mountain",
                        in_quotes(land_level_names.at(index)), in_quotes(land_level_names.at(index - 1)));
        }
    }
    return levels;
}

LandShape read_land_shape(Fields& fields, const LandLevels& levels) {
    const auto scaled = [](const std::optional<double>& number, double unit, std::int32_t otherwise) {
        return number ? static_cast<std::int32_t>(std::lround(*number * unit)) : otherwise;
    };
    constexpr std::int64_t usual_seed = 42;
    using SeedLimits = std::numeric_limits<std::int64_t>;
    LandShape shape{.water_level = levels[0], .sand_level = levels[1]};
    const Value generator = fields["generator"];
    shape.version = generator.int32(1, 1'000'000).value_or(shape.version);
    if (shape.version > newest_generator) {
        generator.error("this release has no generator {}; its newest is {}", shape.version, newest_generator);
    }
    shape.seed =
        static_cast<std::uint64_t>(fields["seed"].integer(SeedLimits::min(), SeedLimits::max()).value_or(usual_seed));
    shape.scale = scaled(fields["scale"].number(8, 100'000), 1, shape.scale);
    shape.octaves = fields["octaves"].int32(1, 12).value_or(shape.octaves);
    shape.persistence = scaled(fields["persistence"].number(0, 1), 1000, shape.persistence);
    shape.lacunarity = scaled(fields["lacunarity"].number(1, 8), 1000, shape.lacunarity);
    shape.relief = scaled(fields["relief"].number(0, 1000), 10, shape.relief);
    shape.transition = scaled(fields["transition"].number(0, 1), climate_unit, shape.transition);
    return shape;
}

/// Highest priority first, and then by id, so that the names of files do not shape the land.
std::vector<const BiomeLand*> choose_biomes(Loading& loading, const Value& list, const std::vector<BiomeLand>& all) {
    const std::vector<ContentId> named = loading.biomes.resolve_all(list);
    std::vector<const BiomeLand*> chosen;
    for (const BiomeLand& biome : all) {
        if (!list || std::ranges::find(named, biome.id) != named.end()) {
            chosen.push_back(&biome);
        }
    }
    std::ranges::sort(chosen, {}, [](const BiomeLand* biome) { return std::pair{-biome->priority, biome->id}; });
    const bool none_named = list.is(Node::Kind::list) && list.node()->children.empty();
    if (none_named || (!list && all.empty() && !loading.biomes.in_doubt("biome"))) {
        list.error("a wilderness needs at least one biome, from a file in biomes/");
    } else if (chosen.size() > max_land_kinds) {
        list.error(R"(a wilderness may have {} biomes, not {}; list its own in "biomes")", max_land_kinds,
                   chosen.size());
        chosen.clear();
    }
    return chosen;
}

class WildMapReader {
public:
    WildMapReader(Loading& loading, const Map& map, const Value& table)
        : loading_(&loading), map_(&map), wild_{.id = map.id} {
        Fields fields{table};
        for (const std::string_view key : {"min_x", "max_x", "min_y", "max_y"}) {
            fields[key]; // read with the map
        }
        levels_ = read_land_levels(fields);
        plan_.shape = read_land_shape(fields, levels_);
        biome_list_ = fields["biomes"];
        wild_.edge_message = plain_text(fields["edge_message"].text().value_or(""));
        wild_.cleanup_interval =
            std::chrono::seconds{fields["cleanup_interval_seconds"].int32(1, 86'400).value_or(300)};
        wild_.max_age = std::chrono::seconds{fields["room_max_age_seconds"].int32(1, 86'400).value_or(600)};
        fields.finish();
    }

    void add_biomes(const std::vector<BiomeLand>& all) {
        for (const BiomeLand* land : choose_biomes(*loading_, *biome_list_, all)) {
            const Biome& biome = *loading_->catalog.wilds->biomes.find(land->id);
            wild_.biomes.push_back(biome.id);
            wild_.best_resource_chance = std::max(wild_.best_resource_chance, biome.resource_chance);
            wild_.best_encounter_chance = std::max(wild_.best_encounter_chance, biome.encounter_chance);
            plan_.kinds.push_back(
                {with_levels(land->kind.where, levels_), with_levels(land->kind.cover, levels_), land->kind.blends});
            sound_ = sound_ && is_known(land->kind.cover);
        }
    }

    void add_segments(const Spaces& spaces) {
        for (const Segment& segment : spaces.segments) {
            if (segment.map == map_->id) {
                plan_.footprints.push_back(
                    footprint_of(segment.layout->area(), segment.layout->patches(), loading_->catalog.terrains));
            }
        }
        std::ranges::sort(plan_.footprints, {},
                          [](const Footprint& one) { return std::pair{one.area.y1, one.area.x1}; });
    }

    void add_landmark(const LandmarkLand& land) {
        const CellPos centre = land.landmark.centre;
        const auto holds = [&](const Footprint& segment) { return segment.area.contains(centre.x, centre.y); };
        if (const std::optional<Rect>& bounds = map_->bounds; bounds && !bounds->contains(centre.x, centre.y)) {
            land.where.error("the landmark at ({}, {}) is outside the map {}, which {}", centre.x, centre.y,
                             in_quotes(map_->id.text()), describe_bounds(*bounds));
        } else if (std::ranges::any_of(plan_.footprints, holds)) {
            land.where.warning("the landmark at ({}, {}) lies under a segment, which hides it", centre.x, centre.y);
        }
        Clearing& clearing = plan_.clearings.emplace_back(land.clearing);
        clearing.cover = with_levels(clearing.cover, levels_);
        sound_ = sound_ && is_known(clearing.cover) && clearing.centrepiece != unknown_terrain;
        wild_.landmarks.push_back(land.landmark.id);
        if (map_->enabled) {
            loading_->catalog.wilds->landmarks.add(land.landmark);
        }
    }

    void finish() {
        const std::vector<Terrain>& terrains = loading_->catalog.terrains;
        const TerrainIndex fill = map_->fill.terrain;
        if (!map_->enabled || !sound_ || !map_->bounds || plan_.kinds.empty() || fill == unknown_terrain) {
            return;
        }
        constexpr TerrainIndex grass = 0;
        plan_.verge = overlaps(terrains[fill].movement, Movement::land) ? fill : grass;
        wild_.bounds = *map_->bounds;
        wild_.land = std::make_shared<const Wilderness>(std::move(plan_), terrains);
        loading_->catalog.wilds->maps.add(std::move(wild_));
    }

private:
    Loading* loading_;
    const Map* map_;
    WildMap wild_;
    LandLevels levels_{};
    LandPlan plan_;
    std::optional<Value> biome_list_;
    bool sound_ = true;
};

} // namespace

std::optional<Rect> read_map_bounds(Fields& map) {
    const Value table = map["wilderness"];
    if (!table) {
        const std::optional<std::int32_t> width = map.require("width").int32(1, max_coordinate);
        const std::optional<std::int32_t> height = map.require("height").int32(1, max_coordinate);
        return width && height ? std::optional{Rect{.x2 = *width - 1, .y2 = *height - 1}} : std::nullopt;
    }
    const auto across = read_wild_extent(map["width"], table.peek("min_x"), table.peek("max_x"));
    const auto down = read_wild_extent(map["height"], table.peek("min_y"), table.peek("max_y"));
    return across && down ? std::optional{Rect{across->first, down->first, across->second, down->second}}
                          : std::nullopt;
}

std::optional<Place> place_in_bounds(const Rect& bounds, const Point& point) {
    const auto x = static_cast<std::int32_t>(std::floor(point.x));
    const auto y = static_cast<std::int32_t>(std::floor(point.y));
    // A hair below 0 is a whole metre past the cell before, once it is rounded.
    const auto past = [](double metres, std::int32_t cell) { return std::min(metres - cell, 0.9999); };
    return bounds.contains(x, y) ? place_within({x, y, x, y}, {past(point.x, x), past(point.y, y), point.level})
                                 : std::nullopt;
}

std::string describe_bounds(const Rect& bounds) {
    return bounds.x1 == 0 && bounds.y1 == 0
               ? fmt::format("is {} x {}", bounds.width(), bounds.height())
               : fmt::format("runs from ({}, {}) to ({}, {})", bounds.x1, bounds.y1, bounds.x2, bounds.y2);
}

void read_wilds(Loading& loading, const Spaces& spaces) {
    const std::vector<BiomeLand> biomes = read_biomes(loading);
    std::vector<LandmarkLand> landmarks = read_landmarks(loading);
    // Where two overlap, the smaller is seen.
    std::ranges::sort(landmarks, {},
                      [](const LandmarkLand& land) { return std::pair{-land.landmark.radius, land.landmark.id}; });
    const Map nameless; // Its table is still read, for the sake of its other mistakes.
    for (const auto& [name, table] : wilderness_tables(loading)) {
        const ContentId id = ContentId::find(name);
        const Map& map = loading.maps.contains(id) ? *loading.map(id) : nameless;
        WildMapReader reader{loading, map, table};
        if (!map.id) {
            continue;
        }
        reader.add_biomes(biomes);
        reader.add_segments(spaces);
        for (const LandmarkLand& land : landmarks) {
            if (land.landmark.map == map.id) {
                reader.add_landmark(land);
            }
        }
        reader.finish();
    }
    for (const LandmarkLand& land : landmarks) {
        if (!has_wilderness(loading, land.landmark.map)) {
            land.where.peek("map").error("the map {} has no wilderness for a landmark to stand in",
                                         in_quotes(land.landmark.map.text()));
        }
    }
}

std::shared_ptr<const Wilderness> wilderness_of(const Loading& loading, const Map& map) {
    const WildMap* wild = loading.catalog.wilds->maps.find(map.id);
    return wild != nullptr ? wild->land : nullptr;
}

Cell open_cell(const Loading& loading, const Map& map, CellPos position) {
    if (const std::shared_ptr<const Wilderness> land = wilderness_of(loading, map)) {
        return land->sample(position.x, position.y).cell;
    }
    return has_wilderness(loading, map.id) ? Cell{.terrain = unknown_terrain} : map.fill;
}

std::optional<CellPos> wild_start(const Loading& loading, const Map& map) {
    const std::shared_ptr<const Wilderness> land = wilderness_of(loading, map);
    if (!land) {
        return std::nullopt;
    }
    const Rect& bounds = *map.bounds;
    const CellPos middle{bounds.x1 + bounds.width() / 2, bounds.y1 + bounds.height() / 2};
    // Rings that grow ever further apart get out of the widest sea in a few hundred looks.
    for (std::int32_t ring = 0; ring <= max_coordinate; ring += 1 + ring / 8) {
        for (std::int32_t way = 0; way < 9; ++way) {
            const CellPos cell{middle.x + (way % 3 - 1) * ring, middle.y + (way / 3 - 1) * ring};
            const LandSample sample = land->sample(cell.x, cell.y);
            if (bounds.contains(cell.x, cell.y) && !sample.in_segment &&
                can_hold(loading, sample.cell, Movement::land)) {
                return cell;
            }
        }
    }
    return std::nullopt;
}

} // namespace wildkeep::content
