// Turns a Tiled map's objects into the entries of a segment and of a file of regions.
#include "content/spaces/places.hpp"
#include "content/tiled/warps.hpp"
#include "wildkeep/core/names.hpp"

#include <algorithm>
#include <cmath>

namespace wildkeep::content {

namespace {

constexpr double milliseconds_per_minute = 60'000;

/// Finds the template that a designer means, and tells an importer of those that the world lacks.
class TemplateFinder {
public:
    template <typename Template>
    TemplateFinder(const Definitions<Template>& all, const FormerIds& former,
                   std::map<std::string, std::string>* missing)
        : missing_(missing) {
        // Tiled's files are never rewritten, so a former id stays good in them.
        for (const auto& [old, present] : former.present) {
            exact_[std::string{old.text()}] = loose_[bare_name(old.text())] = present.text();
        }
        for (const Template& one : all) {
            exact_[std::string{one.id.text()}] = loose_[bare_name(one.id.text())] = one.id.text();
        }
    }

    std::string by_id(const std::string& id) { return settle(exact_, id, id, id); }

    /// "Dire Wolf" and "DireWolf" both find `dire_wolf`.
    std::string by_name(const std::string& name) {
        return exact_.contains(name) ? by_id(name) : settle(loose_, bare_name(name), id_from_name(name), name);
    }

private:
    using Index = std::map<std::string, std::string_view>;

    std::string settle(const Index& index, const std::string& key, const std::string& id, const std::string& name) {
        if (const auto found = index.find(key); found != index.end()) {
            return std::string{found->second};
        }
        if (missing_ != nullptr && id_problem(id).empty()) {
            missing_->try_emplace(id, name);
        }
        return id;
    }

    Index exact_;
    Index loose_;
    std::map<std::string, std::string>* missing_;
};

struct Templates {
    TemplateFinder items;
    TemplateFinder mobiles;
};

Node& put(Node& table, std::string_view key, Node value) {
    value.line = table.line;
    for (Node& child : value.children) {
        child.line = table.line;
    }
    return set_member(table, key, std::move(value));
}

void put_default(Node& table, std::string_view key, std::string_view text) {
    if (table.find(key) == nullptr && !text.empty()) {
        put(table, key, text_node(text));
    }
}

/// Each value of a member that is one value or a list.
std::span<Node> values_of(Node& table, std::string_view key) {
    Node* member = find_member(table, key);
    return member == nullptr ? std::span<Node>{} : member->is_scalar() ? std::span{member, 1} : member->children;
}

class ObjectPlacer {
public:
    ObjectPlacer(Loading& loading, TiledMap& map, Warps& warps, Templates& templates)
        : loading_(&loading), map_(&map), warps_(&warps), templates_(&templates) {}

    void place_all() {
        const Rect& area = map_->land.area;
        segment_ = {.kind = Node::Kind::table, .line = map_->source.line};
        regions_ = segment_;
        put(segment_, "id", text_node(fmt::format("{}.tiled", map_->id)));
        put(segment_, "map", text_node(map_->id.text()));
        put(segment_, "origin", table_node({{"x", integer_node(area.x1)}, {"y", integer_node(area.y1)}}));
        put(segment_, "width", integer_node(area.width()));
        put(segment_, "height", integer_node(area.height()));
        for (std::size_t index = 0; index < map_->classes.size(); ++index) {
            const bool is_used = place(map_->source.objects[index], map_->classes[index]);
            const bool is_warp = map_->classes[index] == ObjectClass::warp;
            if (map_->survey != nullptr) {
                TiledSurvey::Map& surveyed = map_->survey->maps[map_->source.file];
                surveyed.has_start = map_->start.has_value();
                surveyed.objects_used += is_used ? 1 : 0;
                surveyed.warps += is_warp ? 1 : 0;
                surveyed.warps_used += is_warp && is_used ? 1 : 0;
            }
        }
        // At the front, since other segments lie over it.
        loading_->files.push_front({FileKind::segment, map_->report, std::move(segment_), map_->id});
        if (!regions_.children.empty()) {
            loading_->files.push_back({FileKind::spawn, map_->report, std::move(regions_), map_->id});
        }
    }

private:
    bool place(const tiled::Object& object, ObjectClass kind) {
        if (kind >= ObjectClass::picture) {
            return pass_over(object, kind);
        }
        const TiledClass& about = tiled_classes()[std::to_underlying(kind)];
        Settings settings{*map_, object};
        Node entry = read_keys(object, about, settings);
        name(entry, object, kind, about);
        std::vector<Node> entries;
        if (kind == ObjectClass::warp) {
            entries = exits_of(std::move(entry), object, settings);
        } else if (kind == ObjectClass::region) {
            stock_region(entry, object, settings);
            entries.push_back(std::move(entry));
        } else if (!about.list.empty()) {
            link_feature(entry, object, kind);
            locate(entry, object, kind);
            entries = kind == ObjectClass::door ? doors_of(std::move(entry), object, settings)
                                                : std::vector{std::move(entry)};
        }
        if (entries.empty() && kind == ObjectClass::warp) {
            return false;
        }
        if (!entries.empty()) {
            Node& list = ensure_member(kind == ObjectClass::region ? regions_ : segment_, about.list, Node::Kind::list);
            std::ranges::move(entries, std::back_inserter(list.children));
        }
        settings.collides();
        settings.report_unused();
        return true;
    }

    bool pass_over(const tiled::Object& object, ObjectClass kind) {
        if (kind == ObjectClass::picture && object.type.empty() && object.gid != 0) {
            Settings settings{*map_, object};
            settings.collides();
            settings.report_unused();
        }
        const bool is_target = warps_->is_target(object);
        if (kind == ObjectClass::unknown && !is_target) {
            map_->report.warning(object.line, "left out: {}{}, as {}{}",
                                 object.gid != 0 ? "all but the picture of " : "", describe(object),
                                 object.type.empty() ? "it has no class" : "its class is not one of ours",
                                 did_you_mean(object.type, class_names()));
            if (map_->survey != nullptr) {
                map_->survey->unknown_classes.insert(lower_case(trimmed(object.type)));
            }
        }
        return is_target || (object.gid != 0 && kind != ObjectClass::left_out);
    }

    /// The properties that are keys of ours.
    Node read_keys(const tiled::Object& object, const TiledClass& about, Settings& settings) {
        Node entry{.kind = Node::Kind::table, .line = object.line, .text = describe(object)};
        TiledSurvey::Object surveyed{map_->source.file, entry.text, map_->reference_to(object)};
        const auto add = [&](Node& table, std::string_view key, const tiled::Property& property) {
            const int line = property.file == map_->source.file ? property.line : object.line;
            tiled::Property listed = property;
            if (listed.items.empty() && (key.ends_with("_ids") || key.ends_with("doors") || key == "renamed_from")) {
                std::ranges::transform(split(property.value, ","), std::back_inserter(listed.items),
                                       [](std::string_view item) { return std::string{item}; });
            }
            set_member(table, key, node_of(listed, line)).line = line;
            surveyed.properties.emplace(key, property.name);
            surveyed.properties.emplace(property.value, property.name);
        };
        for (const std::string_view names : split(about.keys, " ")) {
            const std::string_view key = names.substr(0, names.find_first_of("|."));
            if (!names.ends_with('.')) {
                if (const tiled::Property* property = settings.take(names)) {
                    add(entry, key, *property);
                }
                continue;
            }
            for (const auto& [member, property] : settings.take_members(names)) {
                Node& table = ensure_member(entry, key, Node::Kind::table);
                table.line = object.line;
                add(table, member, *property);
            }
        }
        if (map_->survey != nullptr) {
            map_->survey->objects.push_back(std::move(surveyed));
        }
        return entry;
    }

    /// Saved state goes by the id. Tiled's number stays when an object is moved or renamed, and is never used again.
    void name(Node& entry, const tiled::Object& object, ObjectClass kind, const TiledClass& about) const {
        const std::vector<std::string_view> keys = split(about.keys, " ");
        const auto has = [&](std::string_view key) { return std::ranges::count(keys, key) > 0; };
        if (!has("id")) {
            return;
        }
        put_default(entry, "id", kind == ObjectClass::waypoint ? id_from_name(object.name) : "");
        put_default(entry, "id", map_->reference_to(object));
        put_default(entry, has("name") ? "name" : "label", has("name") || has("label") ? object.name : "");
        std::vector<std::string> former{map_->reference_to(object)};
        for (const std::string& map : map_->former_ids) {
            former.push_back(fmt::format("{}.{}", map, object.id));
        }
        for (const std::string& id : has("renamed_from") ? former : std::vector<std::string>{}) {
            const std::span<const Node> listed = children_of(entry, "renamed_from");
            if (id != text_of(entry, "id") && std::ranges::count(listed, id, &Node::text) == 0) {
                ensure_member(entry, "renamed_from", Node::Kind::list).children.push_back(text_node(id));
                find_member(entry, "renamed_from")->children.back().line = object.line;
            }
        }
    }

    void link_templates(Node& table, std::string_view key, TemplateFinder& finder) {
        for (Node& value : values_of(table, key)) {
            value.text = finder.by_id(value.text);
        }
    }

    /// A door, a room or a spawner of the same map may be named as Tiled names it.
    void link_objects(Node* table, std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : table != nullptr ? keys : decltype(keys){}) {
            std::vector<Node> other_leaves;
            for (Node& value : values_of(*table, key)) {
                const tiled::Object* other = map_->find_object(value.text);
                if (other == nullptr) {
                    continue;
                }
                const std::string given = Settings{*map_, *other}.text("id");
                value.kind = Node::Kind::string;
                value.text = given.empty() ? map_->reference_to(*other) : given;
                const bool is_door = map_->classes[other - map_->source.objects.data()] == ObjectClass::door;
                for (std::size_t leaf = 1; is_door && leaf < warps_->cells_of_door(*other).size(); ++leaf) {
                    other_leaves.emplace_back(value).text = leaf_id(value.text, leaf);
                }
            }
            if (!other_leaves.empty()) {
                std::ranges::move(other_leaves, std::back_inserter(find_member(*table, key)->children));
            }
        }
    }

    void link_feature(Node& entry, const tiled::Object& object, ObjectClass kind) {
        link_templates(entry, "key", templates_->items);
        link_templates(entry, "item_template", templates_->items);
        link_objects(&entry, {"doors", "room_id"});
        link_objects(find_member(entry, "on_cleared"), {"open_doors"});
        link_objects(find_member(entry, "trigger"), {"enter", "cleared", "defeated"});
        const bool needs_item = kind == ObjectClass::item || kind == ObjectClass::resource_node;
        if (needs_item && entry.find("item_template") == nullptr && !object.name.empty()) {
            put(entry, "item_template", text_node(templates_->items.by_name(object.name)));
        }
        if (kind == ObjectClass::building) {
            put_default(entry, "blueprint", id_from_name(object.name));
        } else if (kind == ObjectClass::object) {
            put_default(entry, "sprite", id_from_name(object.name));
        }
        if (TiledSurvey* survey = map_->survey) {
            survey->stacked_items.emplace(number_of(entry, "quantity") > 1 ? text_of(entry, "item_template") : "");
            survey->missing_blueprints.emplace(text_of(entry, "blueprint"));
        }
    }

    void put_point(Node& entry, tiled::Point point) const {
        put(entry, "x", number_node(point.x - map_->land.area.x1));
        put(entry, "y", number_node(point.y - map_->land.area.y1));
    }

    /// An area that is wholly outside the map stays as it is, for the decoder to report.
    void put_area(Node& table, const tiled::Object& object, CellPos origin) const {
        const Rect under = tiled::cells_under(object.shape.outline);
        const Rect area = map_->clip(under).value_or(under);
        put(table, "x1", integer_node(area.x1 - origin.x));
        put(table, "y1", integer_node(area.y1 - origin.y));
        put(table, "x2", integer_node(area.x2 - origin.x));
        put(table, "y2", integer_node(area.y2 - origin.y));
        if (!tiled::fills_its_box(object.shape.outline)) {
            map_->report.warning(object.line, "left out: the shape of {}; it covers the rectangle round that",
                                 describe(object));
        }
    }

    void locate(Node& entry, const tiled::Object& object, ObjectClass kind) const {
        if (kind == ObjectClass::room || kind == ObjectClass::trigger || kind == ObjectClass::roof) {
            put_area(entry, object, {map_->land.area.x1, map_->land.area.y1});
        } else if (kind == ObjectClass::building) {
            CellPos doorway{cell_of(object).x, tiled::cells_under(object.shape.outline).y2};
            const bool is_free =
                map_->holds(doorway) && can_hold(*loading_, map_->land.cells[map_->index_of(doorway)], Movement::land);
            put_point(entry, {doorway.x + 0.5, doorway.y + (is_free ? 0.5 : 1.5)});
        } else {
            put_point(entry, tiled::middle_of(object.shape.outline));
        }
    }

    /// A door is one cell, so a wider one is several, whose ids have a number added after the first.
    static std::string leaf_id(std::string_view door, std::size_t leaf) { return fmt::format("{}.{}", door, leaf + 1); }

    std::vector<Node> doors_of(Node entry, const tiled::Object& object, Settings& settings) const {
        put_default(entry, "state", settings.flag("locked").value_or(false) ? "locked" : "");
        const std::vector<CellPos>& cells = warps_->cells_of_door(object);
        std::vector<Node> doors(cells.size(), entry);
        for (std::size_t leaf = 1; leaf < doors.size(); ++leaf) {
            put_point(doors[leaf], {cells[leaf].x + 0.5, cells[leaf].y + 0.5});
            for (const std::string_view key : {"id", "renamed_from"}) {
                for (Node& id : values_of(doors[leaf], key)) {
                    id.kind = Node::Kind::string;
                    id.text = leaf_id(id.text, leaf);
                }
            }
        }
        return doors;
    }

    std::vector<Node> exits_of(Node entry, const tiled::Object& object, Settings& settings) {
        const std::expected<Warps::Plan, std::string> plan = warps_->plan(*map_, object, settings);
        if (!plan) {
            map_->report.warning(object.line, "left out: {}, as {}", describe(object), plan.error());
            return {};
        }
        put_default(entry, "name", settings.text("exit_name"));
        constexpr std::size_t bytes_in_a_copy = 100;
        const std::size_t copies = plan->cells.size() * (1 + text_of(entry, "description").size() / bytes_in_a_copy +
                                                         children_of(entry, "description").size());
        if (!loading_->allow_copies(copies, Value{entry, map_->report})) {
            return {};
        }
        std::vector<Node> exits(plan->cells.size(), entry);
        for (std::size_t index = 0; index < exits.size(); ++index) {
            put_point(exits[index], {1.0 * plan->cells[index].x, 1.0 * plan->cells[index].y});
            put(exits[index], "to", plan->to);
        }
        return exits;
    }

    void stock_region(Node& entry, const tiled::Object& object, Settings& settings) {
        link_templates(entry, "mobile_ids", templates_->mobiles);
        link_templates(entry, "item_ids", templates_->items);
        const auto has = [&](std::string_view key) { return entry.find(key) != nullptr; };
        if (!has("mobile_ids") && !has("npc_list_ids") && !has("item_ids") && !object.name.empty()) {
            put(entry, "mobile_ids", list_node({text_node(templates_->mobiles.by_name(object.name))}));
        }
        // In The Mana World each creature waits by itself: so long after it died, and so long after it last spawned.
        constexpr double longest = 1e11;
        const std::optional<double> after_death = settings.number("death|ea_death", 0, longest);
        const std::optional<double> after_spawn = settings.number("spawn|ea_spawn", 0, longest);
        if ((after_death || after_spawn) && !has("min_minutes") && !has("max_minutes")) {
            const double least = after_death.value_or(0) > 0 ? *after_death : after_spawn.value_or(0);
            put(entry, "min_minutes", number_node(least / milliseconds_per_minute));
            put(entry, "max_minutes", number_node(std::max(least, after_spawn.value_or(0)) / milliseconds_per_minute));
            if (!has("call") && number_of(entry, "max") >= 1) {
                put(entry, "call", *entry.find("max"));
            }
        }
        // And a spawn with no size in the very corner means all of the map.
        tiled::Object covering{
            .id = object.id, .name = object.name, .type = object.type, .line = object.line, .shape = object.shape};
        if (const tiled::Point corner = object.shape.outline.front();
            object.shape.outline.size() == 1 && corner.x == 0 && corner.y == 0) {
            covering.shape.outline =
                tiled::Placement{{{-max_coordinate, -max_coordinate}, {2.0 * max_coordinate, 2.0 * max_coordinate}}}
                    .outline();
        }
        Node area{.kind = Node::Kind::table, .line = object.line};
        put_area(area, covering, {});
        put(entry, "areas", list_node({std::move(area)}));
        const CellPos cell = cell_of(covering);
        if (tiled::cells_under(covering.shape.outline).area() == 1 && map_->holds(cell) &&
            !can_hold(*loading_, map_->land.cells[map_->index_of(cell)], Movement::both)) {
            map_->report.warning(object.line, "{} will spawn nothing, as its one cell is blocked", describe(object));
        }
    }

    Loading* loading_;
    TiledMap* map_;
    Warps* warps_;
    Templates* templates_;
    Node segment_;
    Node regions_;
};

} // namespace

void place_tiled_objects(Loading& loading) {
    if (loading.tiled_maps.empty()) {
        return;
    }
    const Catalog& catalog = loading.catalog;
    TiledSurvey* survey = loading.survey;
    Templates templates{
        {catalog.items, catalog.renames.items, survey != nullptr ? &survey->missing_items : nullptr},
        {catalog.mobiles, catalog.renames.mobiles, survey != nullptr ? &survey->missing_mobiles : nullptr}};
    Warps warps{loading};
    for (TiledMap& map : loading.tiled_maps) {
        // One whose id is taken has had its error.
        if (loading.maps.contains(map.id) && loading.map(map.id)->tiled == &map) {
            ObjectPlacer{loading, map, warps, templates}.place_all();
        }
    }
}

} // namespace wildkeep::content
