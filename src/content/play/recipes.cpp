// The files of recipes/.
#include "content/play/play.hpp"

namespace wildkeep::content {

namespace {

/// The name of the first object that is such a station.
std::string read_station_name(const PlayLoading& play, ContentId station, const Value& where) {
    for (const std::vector<Segment>* segments : {&play.spaces.segments, &play.spaces.blueprints}) {
        for (const Segment& segment : *segments) {
            const auto found = std::ranges::find_if(
                segment.objects, [&](const WorldObject& object) { return is_station(object, station); });
            if (found != segment.objects.end()) {
                return found->name;
            }
        }
    }
    if (!play.loading.segments_lost) {
        where.error(R"(there is no station {0}: no object has that id, or the prop station = {0})",
                    in_quotes(station.text()));
    }
    return {};
}

Recipe read_recipe(PlayLoading& play, const Definition& definition, Renaming& renaming) {
    Loading& loading = play.loading;
    Fields fields{definition.table};
    fields.require("id");
    renaming.read(fields, definition.id);
    const auto read_items = [&](std::string_view key) {
        const Value list = fields.require(key);
        if (list.is(Node::Kind::list) && list.node()->children.empty()) {
            list.error("{} needs at least one item", in_quotes(key));
        }
        return read_item_amounts(loading, list);
    };
    Recipe recipe{.id = definition.id,
                  .name = read_shown_text(fields["name"]),
                  .ingredients = read_items("ingredients"),
                  .makes = read_items("makes"),
                  .prerequisites = read_prerequisites(play, fields, "requires"),
                  .experience = fields["experience"].integer(0, max_quantity).value_or(0)};
    if (recipe.name.empty() && !recipe.makes.empty()) {
        recipe.name = loading.catalog.items.find(recipe.makes.front().item)->name;
    }
    if (const std::optional<std::string> station = fields["station"].id()) {
        recipe.station = ContentId{*station};
        loading.references.refer(station_kind, *station, fields["station"]);
        recipe.station_name = read_station_name(play, recipe.station, fields["station"]);
    }
    if (const Value script = fields["script_id"]) {
        recipe.script = read_script_id(loading, script);
    }
    fields.finish();
    return recipe;
}

} // namespace

void read_recipes(PlayLoading& play, std::vector<Conversion>& conversions) {
    Loading& loading = play.loading;
    Renaming renaming{/*in_buildings=*/false};
    for (const Definition& definition : declare_all(loading, FileKind::recipe, "recipe", loading.recipes)) {
        Recipe recipe = read_recipe(play, definition, renaming);
        if (!recipe.ingredients.empty()) {
            conversions.push_back({recipe.ingredients, recipe.makes, fmt::format("craft {}", recipe.id),
                                   definition.table, /*is_craft=*/true});
        }
        loading.catalog.economy->recipes.add(std::move(recipe));
    }
    loading.catalog.renames.recipes = renaming.settle({&loading.recipes});
}

} // namespace wildkeep::content
