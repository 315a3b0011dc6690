// One Tiled map while a world loads. Its tiles become cells and art, and its objects become the same trees that a
// segment and a file of regions parse into, so that one decoder checks both.
#pragma once

#include "content/folder/sources.hpp"
#include "content/tiled/mapping.hpp"
#include "wildkeep/catalog/art.hpp"
#include "wildkeep/content/tiled.hpp"
#include "wildkeep/tiled/map.hpp"

namespace wildkeep::content {

struct Loading;

/// Those before `picture` are in tiled_classes().
enum class ObjectClass : std::uint8_t {
    door,
    warp,
    building,
    start,
    item,
    resource_node,
    region,
    room,
    waypoint,
    object,
    trigger,
    spawner,
    roof,
    collision,
    picture, ///< Nothing but art, if it has any.
    unknown,
    left_out,
};

std::optional<ObjectClass> class_named(std::string_view name);
std::vector<std::string_view> class_names();
std::vector<std::string_view> property_names();

struct LayerRole {
    bool is_ignored = false;
    bool collides = false;
    bool is_drawn = true;
    std::optional<Depth> depth;
    std::optional<ObjectClass> usual_class; ///< Of its objects that have none.
};

struct TiledMap {
    tiled::Map source;
    NameMapping mapping;
    Diagnostics* diagnostics = nullptr;
    TiledSurvey* survey = nullptr; ///< Null unless an importer asks.
    Report report;

    ContentId id;
    bool has_given_id = false;
    Node table; ///< Its properties, as a `[[map]]` would have them.
    std::vector<std::string> former_ids;
    bool shows_sky = false;
    std::vector<LayerRole> roles;     ///< By layer.
    std::vector<ObjectClass> classes; ///< By object.
    Patch land;
    std::shared_ptr<const Art> art;
    std::optional<CellPos> start;
    std::set<std::string> reported_properties;
    std::map<std::string_view, const tiled::Object*> objects_by_name; ///< And by number.

    [[nodiscard]] bool holds(CellPos cell) const { return land.area.contains(cell.x, cell.y); }

    [[nodiscard]] std::size_t index_of(CellPos cell) const {
        return (static_cast<std::size_t>(cell.y - land.area.y1) * land.area.width()) + (cell.x - land.area.x1);
    }

    /// The part of `area` that is on the map, if any is.
    [[nodiscard]] std::optional<Rect> clip(const Rect& area) const;

    /// By how many cells a layer's offset moves its tiles.
    [[nodiscard]] CellPos shift_of(const tiled::Layer& layer) const;

    /// The mapping that leaves out an object, or one property of it. Null if none does.
    [[nodiscard]] const NameMapping::File* file_leaving_out(const tiled::Object& object,
                                                            std::string_view property = {}) const;

    /// The object with that number, or else the first with that name.
    [[nodiscard]] const tiled::Object* find_object(std::string_view number_or_name) const;

    /// `map.number`: an object's id unless it has the property `id`.
    [[nodiscard]] std::string reference_to(const tiled::Object& object) const;
};

/// Such as `the door 12 "Gate"`.
std::string describe(const tiled::Object& object);

/// The cell that holds its middle.
CellPos cell_of(const tiled::Object& object);

/// Reads the maps at `paths`, but for their objects. It may add kinds of terrain, so it comes just after those.
void read_tiled_maps(Loading& loading, const SourceFiles& files, std::span<const std::string> paths);

/// Adds a segment and a file of regions for each map. Needs the world file and the templates.
void place_tiled_objects(Loading& loading);

// The steps of read_tiled_maps, in their order.

void assign_roles(TiledMap& map);
void lay_land(Loading& loading, TiledMap& map);

/// `addresses` has the path in the catalog of each image file that is there already.
void gather_art(Loading& loading, TiledMap& map, const SourceFiles& files,
                std::map<std::string, std::string>& addresses);

} // namespace wildkeep::content
