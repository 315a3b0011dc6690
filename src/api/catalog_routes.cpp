// What the editor needs of the live catalog: definitions as the loader has settled them, and cells.
#include "api/call.hpp"
#include "wildkeep/authoring/outline.hpp"
#include "wildkeep/authoring/workspace.hpp"
#include "wildkeep/catalog/catalog.hpp"
#include "wildkeep/catalog/sector.hpp"
#include "wildkeep/grid/wilderness.hpp"
#include "wildkeep/protocol/art.hpp"
#include "wildkeep/protocol/encode.hpp"

#include <sodium.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace wildkeep::api {

namespace {

using document::Node;

constexpr std::int64_t most_samples = 512 * std::int64_t{512};

template <typename Definition>
void write_ids(JsonWriter& json, std::string_view key, const Definitions<Definition>& definitions) {
    json.list(key, definitions | std::views::transform([](const Definition& one) { return one.id.text(); }));
}

void write_terrain_kinds(JsonWriter& json, const Catalog& catalog) {
    std::set<ContentId> seen; // A biome's cost makes a copy of a terrain, under the same id.
    json.key("terrains").begin_array();
    for (const Terrain& terrain : catalog.terrains) {
        if (seen.insert(terrain.id).second) {
            json.begin_object().field("id", terrain.id.text()).field("name", terrain.name);
            json.field("movement", name_of(terrain.movement)).field("cost", terrain.cost / double{unit_cost});
            json.field("blocks_sight", terrain.blocks_sight).field("glyph", std::string_view{&terrain.glyph, 1});
            json.field("color", terrain.color).end_object();
        }
    }
    json.end_array();
}

void write_settled_templates(JsonWriter& json, const Catalog& catalog) {
    json.key("items").begin_array();
    for (const ItemTemplate& item : catalog.items) {
        json.begin_object().field("id", item.id.text()).field("name", item.name).field("stackable", item.stackable);
        json.field("movable", item.movable).field("container", item.container.has_value());
        json.list("tags", item.tags).end_object();
    }
    json.end_array().key("mobiles").begin_array();
    for (const MobileTemplate& mobile : catalog.mobiles) {
        json.begin_object().field("id", mobile.id.text()).field("name", mobile.name).field("level", mobile.level);
        json.field("speed", to_metres(mobile.speed * ticks_per_second));
        json.field("movement", name_of(mobile.walker.movement));
        json.key("hits").begin_array().value(mobile.hits.min()).value(mobile.hits.max()).end_array();
        json.key("damage").begin_array().value(mobile.damage.min()).value(mobile.damage.max()).end_array();
        json.list("tags", mobile.tags);
        json.end_object();
    }
    json.end_array();
}

void write_map_outlines(JsonWriter& json, const Catalog& catalog) {
    json.key("maps").begin_array();
    for (const SpaceDefinition& map : catalog.spaces) {
        if (map.blueprint) {
            continue;
        }
        const GridPlan& plan = map.grid->plan();
        json.begin_object().field("id", map.id.text()).field("name", map.name);
        json.field("x1", plan.bounds.x1)
            .field("y1", plan.bounds.y1)
            .field("x2", plan.bounds.x2)
            .field("y2", plan.bounds.y2);
        if (plan.fill.exists()) {
            json.field("fill", map.grid->terrain_of(plan.fill).id.text());
        }
        if (map.art) {
            json.field("tiled", map.art->file);
        }
        json.field("wilderness", plan.wilderness != nullptr).list("levels", map.grid->levels()).end_object();
    }
    json.end_array();
}

void write_site_outlines(JsonWriter& json, const Catalog& catalog, authoring::Workspace& workspace, bool indoors) {
    std::map<std::string_view, std::vector<std::string>> buildings;
    for (const SpaceDefinition& space : catalog.spaces) {
        buildings[space.blueprint.text()].emplace_back(space.id.text());
    }
    json.key(indoors ? "blueprints" : "segments").begin_array();
    for (const std::string& path : workspace.data_files(indoors ? "interiors/" : "segments/")) {
        const Result<Node>& tree = workspace.tree(path);
        if (!tree || text_of(*tree, "id").empty()) {
            continue;
        }
        const Rect area = authoring::outline_of(*tree);
        json.begin_object().field("id", text_of(*tree, "id")).field("name", text_of(*tree, "name")).field("file", path);
        json.field("width", area.width()).field("height", area.height());
        if (indoors) {
            json.list("buildings", buildings[text_of(*tree, "id")]);
        } else {
            json.field("map", text_of(*tree, "map")).field("x", area.x1).field("y", area.y1);
        }
        json.end_object();
    }
    json.end_array();
}

std::string describe_catalog(const Catalog& catalog, authoring::Workspace& workspace) {
    std::string text;
    JsonWriter json{text};
    const Place& start = catalog.rules.start;
    json.begin_object().field("name", catalog.rules.name).field("currency", catalog.rules.currency.text());
    json.key("start").begin_object().field("space", start.space.text()).field("x", to_metres(start.position.x));
    json.field("y", to_metres(start.position.y)).field("level", start.level).end_object();
    write_terrain_kinds(json, catalog);
    write_settled_templates(json, catalog);
    write_ids(json, "loot_tables", catalog.loot_tables);
    write_ids(json, "npc_lists", catalog.npc_lists);
    write_ids(json, "scripts", catalog.scripts);
    write_map_outlines(json, catalog);
    write_site_outlines(json, catalog, workspace, /*indoors=*/false);
    write_site_outlines(json, catalog, workspace, /*indoors=*/true);
    json.end_object();
    return text;
}

struct Sampling {
    Rect area;
    std::int32_t level = 0;
    std::int32_t step = 1;

    [[nodiscard]] std::int32_t columns() const { return ((area.width() - 1) / step) + 1; }
    [[nodiscard]] std::int32_t rows() const { return ((area.height() - 1) / step) + 1; }
};

/// From the plan, as the grid's own chunks belong to the tick, and far samples would each make one.
std::vector<TerrainIndex> sample_terrain(const GridPlan& plan, const Sampling& sampling) {
    const Rect& area = sampling.area;
    const std::int32_t level = sampling.level;
    const std::int32_t step = sampling.step;
    std::vector<TerrainIndex> samples(static_cast<std::size_t>(sampling.columns()) * sampling.rows(), no_terrain);
    const auto paint = [&](const Rect& part, const auto& terrain_at) {
        const std::int32_t first_row = std::max(0, floor_div(part.y1 - area.y1 + step - 1, step));
        const std::int32_t first_column = std::max(0, floor_div(part.x1 - area.x1 + step - 1, step));
        for (std::int32_t row = first_row; area.y1 + (row * step) <= std::min(part.y2, area.y2); ++row) {
            for (std::int32_t column = first_column; area.x1 + (column * step) <= std::min(part.x2, area.x2);
                 ++column) {
                samples[(static_cast<std::size_t>(row) * sampling.columns()) + column] =
                    terrain_at(area.x1 + (column * step), area.y1 + (row * step));
            }
        }
    };
    if (level == 0) {
        std::array<Cell, Wilderness::widest_area> cells;
        const std::int32_t stretch = step <= 4 ? Wilderness::widest_area : 1;
        Rect painted{.x2 = -1};
        paint(plan.bounds, [&](std::int32_t x, std::int32_t y) {
            if (plan.wilderness && !painted.contains(x, y)) {
                painted = {x, y, std::min(x + stretch - 1, plan.bounds.x2), y};
                plan.wilderness->paint(painted, cells, cells.size());
            }
            return plan.wilderness ? cells.at(x - painted.x1).terrain : plan.fill.terrain;
        });
    }
    for (const Patch& patch : plan.patches) {
        if (patch.level == level && patch.area.overlaps(area)) {
            paint(patch.area, [&](std::int32_t x, std::int32_t y) {
                const std::int64_t index = (std::int64_t{y - patch.area.y1} * patch.area.width()) + (x - patch.area.x1);
                return patch.cells[patch.cells.size() == 1 ? 0 : index].terrain;
            });
        }
    }
    return samples;
}

std::string describe_cells(const GridPlan& plan, const Sampling& sampling) {
    const std::vector<TerrainIndex> samples = sample_terrain(plan, sampling);
    std::string encoded(sodium_base64_encoded_len(samples.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(encoded.data(), encoded.size(), samples.data(), samples.size(), sodium_base64_VARIANT_ORIGINAL);
    encoded.pop_back();

    std::string text;
    JsonWriter json{text};
    json.begin_object().field("x1", sampling.area.x1).field("y1", sampling.area.y1).field("step", sampling.step);
    json.field("width", sampling.columns()).field("height", sampling.rows()).key("terrains").begin_array();
    for (const Terrain& terrain : plan.terrains) {
        json.value(terrain.id.text());
    }
    json.end_array().field("cells", encoded).end_object();
    return text;
}

Result<Sampling> read_sampling(const Call& call) {
    constexpr std::int32_t farthest = 2 * max_coordinate;
    Sampling sampling;
    Rect& area = sampling.area;
    for (const auto& [key, value] : {std::pair{"x1", &area.x1},
                                     {"y1", &area.y1},
                                     {"x2", &area.x2},
                                     {"y2", &area.y2},
                                     {"level", &sampling.level},
                                     {"step", &sampling.step}}) {
        const std::int32_t given = TRY(call.integer(key, value == &sampling.step ? 1 : -farthest, farthest, *value));
        if (call.parameter(key).empty() && value != &sampling.level && value != &sampling.step) {
            return fail(Code::bad_request, "\"{}\" is missing.", key);
        }
        *value = given;
    }
    if (area.x2 < area.x1 || area.y2 < area.y1 || std::int64_t{sampling.columns()} * sampling.rows() > most_samples) {
        return fail(Code::bad_request, "The rectangle must hold from 1 to {} samples. A larger \"step\" takes fewer.",
                    most_samples);
    }
    return sampling;
}

std::string describe_art(const Art& art, const Rect& area) {
    std::string text;
    JsonWriter json{text};
    protocol::write_value(json.begin_object().key("art"), protocol::SpaceArt::of(art));
    json.key("chunks").begin_array();
    for (const auto& [sector, chunk] : art.chunks) {
        if (const Rect cells = SectorKey{.x = sector.first, .y = sector.second}.cells(); cells.overlaps(area)) {
            json.begin_object().field("x", cells.x1).field("y", cells.y1);
            protocol::write_value(json.key("tiles"), chunk.tiles);
            protocol::write_value(json.key("pictures"), chunk.pictures);
            json.end_object();
        }
    }
    json.end_array().key("objects").begin_array();
    for (const auto& [kind, name, cells] : art.outlines) {
        if (cells.overlaps(area)) {
            json.begin_object().field("class", kind).field("name", name).field("x", cells.x1).field("y", cells.y1);
            json.field("width", cells.width()).field("height", cells.height()).end_object();
        }
    }
    json.end_array().end_object();
    return text;
}

void show_art(Call call) {
    const std::string map = call.parameter("map");
    const SpaceDefinition* space = call.host.catalog()->spaces.find(map);
    const Result<Sampling> sampling = read_sampling(call);
    if (space == nullptr || !space->art) {
        call.reply(fail(Code::not_found, "There is no Tiled map \"{}\".", map));
    } else if (!sampling || sampling->area.area() > most_samples) {
        call.reply(sampling ? fail(Code::bad_request, "The rectangle must hold from 1 to {} cells.", most_samples)
                            : std::unexpected{sampling.error()});
    } else {
        call.compute([art = space->art, area = sampling->area] { return describe_art(*art, area); });
    }
}

void show_cells(Call call) {
    const std::string map = call.parameter("map");
    const SpaceDefinition* space = call.host.catalog()->spaces.find(map);
    const Result<Sampling> sampling = read_sampling(call);
    if (space == nullptr || !sampling) {
        call.reply(space == nullptr ? fail(Code::not_found, "There is no map or building \"{}\".", map)
                                    : std::unexpected{sampling.error()});
        return;
    }
    call.compute([grid = space->grid, sampling = *sampling] { return describe_cells(grid->plan(), sampling); });
}

} // namespace

void add_catalog_routes(std::vector<Route>& routes) {
    routes.push_back({"GET", "content/catalog", Role::builder, [](Call call) {
                          call.consult([catalog = call.host.catalog()](authoring::Workspace& workspace) {
                              return describe_catalog(*catalog, workspace);
                          });
                      }});
    routes.push_back({"GET", "content/cells", Role::builder, show_cells});
    routes.push_back({"GET", "content/art", Role::builder, show_art});
}

} // namespace wildkeep::api
