#include "importers/tiled/fixtures.hpp"

#include "importers/conversion/source_files.hpp"
#include "importers/conversion/toml_text.hpp"
#include "importers/tiled/shapes.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"

#include <cmath>
#include <expected>

namespace wildkeep::importers::tiled {

namespace {

using document::in_quotes;

/// Why an object is left out, as the end of a sentence.
using Placed = std::expected<void, std::string>;

constexpr std::int64_t max_warp_cells = 20'000;
constexpr std::size_t max_pool_size = 100;
constexpr std::int32_t furthest_step_off = 8;
constexpr std::string_view warp_classes = " warp exit portal teleport ";
constexpr std::string_view off_the_map = "it lies outside the map";

constexpr std::string_view plain_interior = R"(legend: { "#": wall, ".": floor }
tiles:
  - "#######"
  - "#.....#"
  - "#.....#"
  - "#.....#"
  - "#######"
entrance: { x: 3.5, y: 3.5 }
)";

Placed left_out(std::string_view reason) {
    return std::unexpected{std::string{reason}};
}

/// `classes` has a space before and after each.
bool has_class_in(const Object& object, std::string_view classes) {
    return classes.contains(fmt::format(" {} ", bare_name(object.type)));
}

CellPos cell_of_object(const Object& object) {
    const Point middle = middle_of(object.outline);
    return {cell_at(middle.x), cell_at(middle.y)};
}

/// As it is written if it can be, so that it matches the template that the designer has in mind.
std::string template_id(std::string_view written) {
    return document::id_problem(written).empty() ? std::string{written} : id_from_name(written);
}

std::string optional_text(std::string_view key, std::string_view text) {
    return text.empty() ? "" : fmt::format(", {}: {}", key, quoted_text(text));
}

class ObjectPlacer {
public:
    ObjectPlacer(const Map& map, const Land& land, std::string map_id, const std::string& file,
                 document::Diagnostics& report)
        : map_(&map), land_(&land), map_id_(std::move(map_id)), diagnostics_(&report), report_(file, report) {
        ids_.insert(map_id_);
        for (const Object& object : map.objects) {
            by_id_.emplace(object.id, &object);
        }
    }

    Fixtures place_all() {
        struct Role {
            std::string_view classes;
            Placed (ObjectPlacer::*place)(const Object&, Settings&);
        };
        // Doors and warps come first, since what follows must keep off their cells.
        constexpr std::array roles{
            Role{" door ", &ObjectPlacer::place_door},
            Role{warp_classes, &ObjectPlacer::place_warp},
            Role{" building ", &ObjectPlacer::place_building},
            Role{" start playerstart playerspawn spawnpoint player ", &ObjectPlacer::place_start},
            Role{" item itemspawn worlditemspawn ", &ObjectPlacer::place_item},
            Role{" region spawn spawnregion npc npcspawn enemy monster ", &ObjectPlacer::place_region},
            Role{" room ", &ObjectPlacer::place_room},
        };
        find_warp_ground();
        std::set<const Object*> known;
        for (const Role& role : roles) {
            for (const Object& object : map_->objects) {
                if (has_class_in(object, role.classes)) {
                    known.insert(&object);
                    Settings settings{object.properties, *diagnostics_};
                    conclude(object, (this->*role.place)(object, settings), settings);
                }
            }
        }
        for (const Object& object : map_->objects) {
            if (is_collision_shape(object) || (!known.contains(&object) && targets_.contains(&object))) {
                ++result_.objects_used;
            } else if (!known.contains(&object)) {
                report_.warning(object.line,
                                "left out: {}, as its class is not item, region, npc, warp, building, door, "
                                "room, start or collision",
                                described(object));
            }
        }
        add_stand_ins();
        return std::move(result_);
    }

private:
    static std::string described(const Object& object) {
        return fmt::format("the {}object {}", object.type.empty() ? "" : in_quotes(object.type) + " ",
                           in_quotes(object.name.empty() ? object.id : object.name));
    }

    void conclude(const Object& object, const Placed& placed, const Settings& settings) {
        if (placed) {
            ++result_.objects_used;
            settings.report_unused(described(object));
        } else {
            report_.warning(object.line, "left out: {}, as {}", described(object), placed.error());
        }
    }

    void note_squared_off(const Object& object) const {
        if (!fills_its_box(object.outline)) {
            report_.warning(object.line, "left out: the shape of {}; it covers the rectangle round that",
                            described(object));
        }
    }

    /// Saved state goes by these, so a clash is settled by Tiled's own id, which stays when others are added.
    std::string unique_id(const Object& object, Settings& settings) {
        const std::string given = settings.text({"id"});
        const std::string stem = id_from_name(!given.empty()         ? given
                                              : !object.name.empty() ? object.name
                                                                     : object.type);
        std::string id = given.empty() && object.name.empty() ? "" : stem;
        if (id.empty() || ids_.contains(id)) {
            id = id_from_name(fmt::format("{}_{}", stem, object.id));
        }
        while (!ids_.insert(id).second) {
            id = fmt::format("{}_{}", stem, ++clashes_);
        }
        return id;
    }

    [[nodiscard]] Placed check_free(CellPos cell, std::string_view what) const {
        if (!land_->is_walkable(cell) || result_.taken.contains(cell)) {
            return left_out(fmt::format("{}, cell ({}, {}), {}", what, cell.x, cell.y,
                                        !land_->bounds().contains(cell.x, cell.y) ? "is outside the map"
                                        : land_->is_walkable(cell)                ? "holds a door or a warp"
                                                                                  : "cannot be walked on"));
        }
        return {};
    }

    Placed place_start(const Object& object, Settings& /*settings*/) {
        const CellPos cell = cell_of_object(object);
        Placed free = result_.start ? left_out("there is a start already") : check_free(cell, "its place");
        result_.start = free ? cell : result_.start;
        return free;
    }

    Placed place_door(const Object& object, Settings& settings) {
        const CellPos cell = cell_of_object(object);
        if (Placed free = check_free(cell, "its place"); !free) {
            return free;
        }
        const std::string state = lower_case(settings.text({"state"}));
        if (!state.empty() && state != "open" && state != "closed" && state != "locked") {
            return left_out(fmt::format("its state is {}, not open, closed or locked", in_quotes(state)));
        }
        const std::string key = template_id(settings.text({"key"}));
        if (!key.empty()) {
            items_.try_emplace(key, key);
        }
        result_.taken.insert(cell);
        result_.lists["doors"].push_back(
            fmt::format("id: {}, x: {}, y: {}{}{}{}", quoted_text(unique_id(object, settings)), cell.x, cell.y,
                        optional_text("name", object.name), optional_text("state", state), optional_text("key", key)));
        return {};
    }

    std::expected<CellPos, std::string> destination(Settings& settings) {
        const std::string other = settings.text({"dest_map", "map"});
        if (!other.empty() && id_from_name(std::filesystem::path{other}.stem().string()) != map_id_ &&
            id_from_name(other) != map_id_) {
            return std::unexpected{fmt::format("it leads to another map, {}", in_quotes(other))};
        }
        if (const std::string target = settings.text({"target"}); !target.empty() && target != "0") {
            const auto found = by_id_.find(target);
            if (found == by_id_.end()) {
                return std::unexpected{fmt::format("its target, {}, is not the id of an object", in_quotes(target))};
            }
            targets_.insert(found->second);
            return cell_of_object(*found->second);
        }
        const std::optional<double> x = settings.number({"dest_x"}, -max_coordinate, max_coordinate);
        const std::optional<double> y = settings.number({"dest_y"}, -max_coordinate, max_coordinate);
        if (!x || !y) {
            return std::unexpected{"it has no destination: give it dest_x and dest_y in tiles, or an object as target"};
        }
        return CellPos{cell_at(*x - map_->bounds.x1), cell_at(*y - map_->bounds.y1)};
    }

    /// Before any is placed, since no warp may lead on to another, whichever comes first in the file.
    void find_warp_ground() {
        std::int64_t cells = 0;
        for (const Object& object : map_->objects) {
            document::Diagnostics repeated;
            Settings settings{object.properties, repeated};
            const std::optional<Rect> area = land_->clip(cells_under(object.outline));
            if (!area || !has_class_in(object, warp_classes) || !destination(settings)) {
                continue;
            }
            if (cells + area->area() > max_warp_cells) {
                oversized_warps_.insert(&object);
                continue;
            }
            cells += area->area();
            for (std::int32_t y = area->y1; y <= area->y2; ++y) {
                for (std::int32_t x = area->x1; x <= area->x2; ++x) {
                    warp_ground_.insert({x, y});
                }
            }
        }
    }

    /// The nearest free cell that someone standing on a warp's cell could walk to.
    [[nodiscard]] std::optional<CellPos> step_off_warps(CellPos start) const {
        std::vector<CellPos> queue{start};
        std::set<CellPos> seen{start};
        for (std::size_t next = 0; next < queue.size(); ++next) {
            const CellPos from = queue[next];
            if (!warp_ground_.contains(from)) {
                return from;
            }
            for (const CellPos to : {CellPos{from.x, from.y + 1}, CellPos{from.x, from.y - 1},
                                     CellPos{from.x + 1, from.y}, CellPos{from.x - 1, from.y}}) {
                const bool is_near = std::abs(to.x - start.x) + std::abs(to.y - start.y) <= furthest_step_off;
                const bool is_door = result_.taken.contains(to) && !warp_ground_.contains(to);
                if (is_near && land_->is_walkable(to) && !is_door && seen.insert(to).second) {
                    queue.push_back(to);
                }
            }
        }
        return std::nullopt;
    }

    Placed place_warp(const Object& object, Settings& settings) {
        const std::expected<CellPos, std::string> aim = destination(settings);
        const std::optional<Rect> area = land_->clip(cells_under(object.outline));
        if (!aim) {
            return left_out(aim.error());
        }
        if (!area || area->contains(aim->x, aim->y)) {
            return left_out(area ? "it leads into itself" : off_the_map);
        }
        if (oversized_warps_.contains(&object)) {
            return left_out(fmt::format("warps would cover more than the limit of {} cells", max_warp_cells));
        }
        const std::optional<CellPos> to = land_->is_walkable(*aim) ? step_off_warps(*aim) : *aim;
        if (!to) {
            return left_out("it leads on to another warp, with no free cell beside that");
        }
        if (Placed free = check_free(*to, "its destination"); !free) {
            return free;
        }
        bool placed = false;
        for (std::int32_t y = area->y1; y <= area->y2; ++y) {
            for (std::int32_t x = area->x1; x <= area->x2; ++x) {
                if (land_->is_walkable({x, y}) && result_.taken.insert({x, y}).second) {
                    result_.lists["exits"].push_back(
                        fmt::format("x: {}, y: {}, to: {{ x: {}.5, y: {}.5 }}", x, y, to->x, to->y));
                    placed = true;
                }
            }
        }
        if (!placed) {
            return left_out("each of its cells is blocked, or holds a door or a warp");
        }
        if (*to != *aim) {
            report_.warning(object.line, "{} leads on to another warp, so it ends beside that, in cell ({}, {})",
                            described(object), to->x, to->y);
        }
        note_squared_off(object);
        return {};
    }

    Placed place_building(const Object& object, Settings& settings) {
        const Rect area = cells_under(object.outline);
        CellPos doorway{cell_of_object(object).x, area.y2};
        if (!check_free(doorway, "")) {
            ++doorway.y;
        }
        if (Placed free = check_free(doorway, "its doorway"); !free) {
            return free;
        }
        const std::string id = unique_id(object, settings);
        const std::string named = id_from_name(settings.text({"blueprint"}));
        const std::string blueprint = named.empty() ? id : named;
        // With a prefix, since a world passes over a file called "readme" or "license".
        result_.files[fmt::format("interiors/inside_{}.yaml", blueprint)] =
            fmt::format("# A stand-in: draw the real inside here.\nid: {}\n{}", quoted_text(blueprint), plain_interior);
        result_.lists["buildings"].push_back(fmt::format("id: {}, blueprint: {}{}, x: {}.5, y: {}.5", quoted_text(id),
                                                         quoted_text(blueprint), optional_text("name", object.name),
                                                         doorway.x, doorway.y));
        return {};
    }

    Placed place_item(const Object& object, Settings& settings) {
        const std::string named = settings.text({"item_template", "item", "item_id"});
        const std::string item = named.empty() ? id_from_name(object.name) : template_id(named);
        if (item.empty()) {
            return left_out("it has neither a name nor the property item_template");
        }
        const CellPos cell = cell_of_object(object);
        if (!land_->is_walkable(cell)) {
            return check_free(cell, "its place");
        }
        // Not rounded up into the next cell.
        const auto hundredths = [](double metres) { return std::floor(metres * 100) / 100; };
        const Point middle = middle_of(object.outline);
        std::string entry =
            fmt::format("id: {}, item_template: {}, x: {}, y: {}", quoted_text(unique_id(object, settings)),
                        quoted_text(item), hundredths(middle.x), hundredths(middle.y));
        const auto add = [&](std::string_view key, const auto& value) {
            entry += value ? fmt::format(", {}: {}", key, *value) : "";
        };
        const std::optional<std::int64_t> quantity = settings.integer({"quantity"}, 1, max_quantity);
        add("quantity", quantity);
        add("respawn_ticks", settings.integer({"respawn_ticks"}, 0, 1'000'000'000'000));
        add("once_per_character", settings.flag({"once_per_character"}));
        add("scatter_m", settings.number({"scatter_m"}, 0, 16));
        result_.lists["world_item_spawns"].push_back(entry + optional_text("label", settings.text({"label"})));
        items_.try_emplace(item, named.empty() ? object.name : item);
        if (quantity > 1) {
            stackable_.insert(item);
        }
        return {};
    }

    static std::vector<std::string> pool_in(const std::string& text) {
        std::vector<std::string> ids;
        for (const std::string_view part : split(text, ",")) {
            ids.push_back(template_id(part));
        }
        return ids;
    }

    Placed place_region(const Object& object, Settings& settings) {
        RegionDraft region{.name = object.name,
                           .mobiles = pool_in(settings.text({"mobile_ids", "mobile"})),
                           .items = pool_in(settings.text({"item_ids"}))};
        const bool goes_by_name = region.mobiles.empty() && region.items.empty();
        if (goes_by_name && object.name.empty()) {
            return left_out("it has neither a name nor the property mobile_ids or item_ids");
        }
        if (!region.mobiles.empty() && !region.items.empty()) {
            return left_out("a region cannot have both mobile_ids and item_ids");
        }
        if (region.mobiles.size() + region.items.size() > max_pool_size) {
            return left_out(fmt::format("it names more than the limit of {} templates", max_pool_size));
        }
        // The Mana World's maps mean all of the map by a spawn with no size in the corner.
        const Point corner = object.outline.front();
        const bool everywhere = object.outline.size() == 1 && corner.x == 0 && corner.y == 0;
        const std::optional<Rect> area = everywhere ? land_->bounds() : land_->clip(cells_under(object.outline));
        if (!area) {
            return left_out(off_the_map);
        }
        if (goes_by_name) {
            region.mobiles = {id_from_name(object.name)};
        }
        region.id = unique_id(object, settings);
        region.area = *area;
        region.max = settings.integer({"max", "max_beings"}, 1, max_population).value_or(1);
        region.call = settings.integer({"call"}, 1, max_population).value_or(1);
        constexpr double longest = 10'000'000;
        region.min_minutes = settings.number({"min_minutes"}, 0, longest).value_or(0);
        region.max_minutes = settings.number({"max_minutes"}, region.min_minutes, longest).value_or(region.min_minutes);
        for (const std::string& mobile : region.mobiles) {
            mobiles_.try_emplace(mobile, goes_by_name ? object.name : mobile);
        }
        for (const std::string& item : region.items) {
            items_.try_emplace(item, item);
        }
        append(fmt::format("spawns/{}/regions.toml", map_id_), region_toml(region));
        note_squared_off(object);
        if (area->area() == 1 && !land_->is_walkable({area->x1, area->y1})) {
            report_.warning(object.line, "{} will spawn nothing, as its one cell cannot be walked on",
                            described(object));
        }
        return {};
    }

    Placed place_room(const Object& object, Settings& settings) {
        const std::optional<Rect> area = land_->clip(cells_under(object.outline));
        if (!area) {
            return left_out(off_the_map);
        }
        result_.lists["rooms"].push_back(
            fmt::format("id: {}{}, x1: {}, y1: {}, x2: {}, y2: {}{}", quoted_text(unique_id(object, settings)),
                        optional_text("name", object.name), area->x1, area->y1, area->x2, area->y2,
                        optional_text("description", settings.text({"description"}))));
        note_squared_off(object);
        return {};
    }

    void append(const std::string& file, std::string_view table) {
        std::string& text = result_.files[file];
        text += text.empty() ? "" : "\n";
        text += table;
    }

    void add_stand_ins() {
        for (const auto& [id, name] : items_) {
            append("items/placeholders.toml",
                   fmt::format("[[item]]\nid = {}\nname = {}\n{}", quoted_text(id), quoted_text(name),
                               stackable_.contains(id) ? "stackable = true\n" : ""));
        }
        for (const auto& [id, name] : mobiles_) {
            append("mobiles/placeholders.toml",
                   fmt::format("[[mobile]]\nid = {}\nname = {}\n", quoted_text(id), quoted_text(name)));
        }
    }

    const Map* map_;
    const Land* land_;
    std::string map_id_;
    document::Diagnostics* diagnostics_;
    document::Report report_;
    Fixtures result_;
    std::map<std::string, const Object*> by_id_;
    std::set<const Object*> targets_;
    std::set<CellPos> warp_ground_;
    std::set<const Object*> oversized_warps_;
    std::set<std::string> ids_;
    std::map<std::string, std::string> items_; ///< Names, by id.
    std::map<std::string, std::string> mobiles_;
    std::set<std::string> stackable_;
    int clashes_ = 0;
};

} // namespace

Fixtures place_objects(const Map& map, const Land& land, const std::string& map_id, const std::string& file,
                       document::Diagnostics& report) {
    return ObjectPlacer{map, land, map_id, file, report}.place_all();
}

} // namespace wildkeep::importers::tiled
