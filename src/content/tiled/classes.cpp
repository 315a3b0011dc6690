// The classes of Tiled's objects that mean something here.
#include "content/tiled/tiled_map.hpp"
#include "wildkeep/core/names.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::content {

namespace {

// In the order of ObjectClass.
constexpr std::array classes{
    TiledClass{"door", "", "doors", "id renamed_from name state key description"},
    TiledClass{"warp", "exit portal teleport", "exits", "description"},
    TiledClass{"building", "", "buildings",
               "id renamed_from name blueprint description instanced area_level encounter"},
    TiledClass{"start", "player player_start player_spawn spawn_point", "", ""},
    TiledClass{"item", "item_spawn world_item_spawn", "world_item_spawns",
               "id renamed_from label item_template|item|item_id quantity respawn_ticks once_per_character reward_only "
               "scatter_m yaw item_name item_props."},
    TiledClass{"resource_node", "", "resource_nodes",
               "id renamed_from label item_template|item|item_id loot_table harvest_ticks respawn_ticks blocking"},
    TiledClass{"region", "spawn spawn_region npc npc_spawn enemy monster", "spawn",
               "id renamed_from name mobile_ids|mobile npc_list_ids item_ids max|max_beings call min_minutes "
               "max_minutes only_outside when."},
    TiledClass{"room", "", "rooms", "id renamed_from name description room_type on_cleared."},
    TiledClass{"waypoint", "", "waypoints", "id"},
    TiledClass{"object", "", "objects", "id name sprite text damage effect doors script_id props."},
    TiledClass{"trigger", "", "triggers", "id text damage effect doors script_id props."},
    TiledClass{"spawner", "", "spawners",
               "id encounter spawn_count_range room_id room_type spawn_on_begin_play respawn_ticks trigger."},
    TiledClass{"roof", "", "roofs", ""},
    TiledClass{"collision", "wall", "", ""},
};
static_assert(classes.size() == std::to_underlying(ObjectClass::picture));

} // namespace

std::span<const TiledClass> tiled_classes() {
    return classes;
}

std::optional<ObjectClass> class_named(std::string_view name) {
    static const auto by_name = [] {
        std::map<std::string, ObjectClass> all;
        for (std::size_t index = 0; index < classes.size(); ++index) {
            all.emplace(bare_name(classes[index].name), static_cast<ObjectClass>(index));
            for (const std::string_view synonym : split(classes[index].synonyms, " ")) {
                all.emplace(bare_name(synonym), static_cast<ObjectClass>(index));
            }
        }
        return all;
    }();
    const auto found = by_name.find(bare_name(name));
    return found != by_name.end() ? std::optional{found->second} : std::nullopt;
}

std::vector<std::string_view> property_names() {
    // Those of maps, layers and tiles, and those of objects that become no key of the same name.
    std::vector<std::string_view> names =
        split("sky pvp enabled depth terrain cost collides collision collide solid blocked walkable passable locked "
              "dest_map map dest_x dest_y dest_tile_x dest_tile_y dest_pixel_x dest_pixel_y target building exit_name "
              "death spawn",
              " ");
    for (const TiledClass& about : classes) {
        std::ranges::copy(split(about.keys, " |"), std::back_inserter(names));
    }
    return names;
}

std::vector<std::string_view> class_names() {
    std::vector<std::string_view> names(classes.size());
    std::ranges::transform(classes, names.begin(), &TiledClass::name);
    return names;
}

} // namespace wildkeep::content
