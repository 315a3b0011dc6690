// Maps and interiors with all that is placed in them. Coordinates are the space's own, and every building has its own
// copy of its blueprint's features, with ids of the form `building::id`.
#pragma once

#include "wildkeep/catalog/description_ids.hpp"
#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/core/dice.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/grid/ground.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

struct Art;

struct Place {
    ContentId space;
    Vec position;
    std::int32_t level = 0;

    [[nodiscard]] CellPos cell() const { return cell_of(position, level); }

    friend bool operator==(const Place&, const Place&) = default;
};

/// Whether `name` is a feature's id, with or without its building's prefix.
inline bool answers_to(ContentId id, std::string_view name) {
    const std::string_view whole = id.text();
    return whole == name || (whole.ends_with(name) && whole.substr(0, whole.size() - name.size()).ends_with("::"));
}

struct Door {
    ContentId id;     ///< Unique in the world.
    std::string name; ///< "door" when the content gives none.
    CellPos cell;
    DoorState initial = DoorState::closed;
    ContentId key; ///< The item that locks and unlocks it; with none, only staff can.
    PassageId texts{};
};

struct Room {
    ContentId id;
    std::string name;        ///< The id when the content gives none.
    std::string description; ///< The part of `texts` that is always there.
    Rect area;
    std::int32_t level = 0;
    DescriptionId texts{};
};

struct Exit {
    std::string name; ///< What a player asks for. Empty for an exit that is stepped on, whose cell is a warp.
    CellPos cell;
    Place to;
    PassageId texts{};
};

/// Where a map leads into a building.
struct Doorway {
    ContentId building; ///< Also the id of the space inside.
    Place place;
    PassageId texts{};
};

struct PatrolPoint {
    ContentId id; ///< As written, with no building's prefix, so that one patrol serves every copy of a blueprint.
    Place place;
};

/// What an object does when it is used, or a trigger when it is stepped on.
struct Reaction {
    ContentId id;
    std::string text;
    Dice damage;
    ContentId effect;
    std::vector<ContentId> doors; ///< Of the same space.
    ContentId script;             ///< Need not exist.
    Props props;
};

/// A lever, a sign or the like.
struct WorldObject : Reaction {
    std::string name;
    ContentId sprite;
    Vec position;
    std::int32_t level = 0;
};

struct StepTrigger : Reaction {
    Rect area;
    std::int32_t level = 0;
};

struct SpaceDefinition {
    ContentId id;        ///< A map's or a building's.
    std::string name;    ///< The id when the content gives none.
    ContentId blueprint; ///< Empty for a map.
    ContentId copy_of;   ///< For an instance, its dungeon.
    std::shared_ptr<const Grid> grid;
    std::shared_ptr<const Art> art; ///< Null unless it is a Tiled map.
    std::vector<Door> doors;        ///< In the order of the grid's door indices.
    std::vector<Room> rooms;
    std::vector<Exit> exits;
    std::vector<Doorway> doorways;
    std::vector<PatrolPoint> waypoints;
    std::vector<WorldObject> objects;
    std::vector<StepTrigger> triggers;
    Place entrance;               ///< Of an interior.
    std::optional<Place> outside; ///< Where `exit` leads; empty for a map or a building that only exits reach.
};

/// What sets one item apart from others of its template. An item that has any of it never merges with another.
struct ItemProperties {
    std::string name;
    Props props;

    [[nodiscard]] bool empty() const { return name.empty() && props.empty(); }
};

/// Items that are about to be made.
struct Gift {
    ItemAmount amount;
    ItemProperties properties;
};

struct ItemSpawn {
    ContentId id;
    std::string label; ///< For staff; may be empty.
    ContentId item;
    std::int32_t quantity = 1;
    Place place;
    Length z = 0;
    Ticks respawn{}; ///< Zero: it never comes back.
    bool once_per_character = false;
    bool reward_only = false; ///< It is also `once_per_character`, and only for those to whom it has been revealed.
    Length scatter = metre / 4;
    std::optional<Yaw> yaw; ///< Random when empty.
    ContentId source;       ///< The segment or blueprint that defines it.
    ItemProperties properties;
};

struct ResourceSite {
    ContentId id;
    std::string name;
    ContentId item; ///< What it looks like, and what it gives if it has no loot table.
    Loot loot;
    Place place;
    Ticks harvest_time{};
    Ticks respawn{}; ///< Zero: it never grows back.
};

} // namespace wildkeep
