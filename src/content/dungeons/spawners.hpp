// A file's spawners, what clearing its rooms does, and the settings of its area.
#pragma once

#include "content/loading.hpp"
#include "content/spaces/places.hpp"
#include "wildkeep/catalog/dungeons.hpp"

#include <functional>

namespace wildkeep::content {

/// `area_level` and `encounter`, which a building may give in place of its blueprint's.
AreaContext read_area_context(Loading& loading, Fields& fields);

/// The keys of a room that concern its spawners. They are read once its file's doors and rooms are all known.
struct RoomFight {
    ContentId room;
    Value room_type;
    Value on_cleared;
};

/// What the reader needs to know of the file.
struct SpawnerSetting {
    std::span<const Room> rooms;
    std::span<const Door> doors;
    std::span<const RoomFight> fights;
    Names* room_names = nullptr;
    Names* door_names = nullptr;
    Names* spawner_names = nullptr;
    /// Where something can stand, or nothing after an error that calls it by the last argument.
    std::function<std::optional<Place>(const std::optional<Point>&, const Value&, std::string_view)> stand;
};

/// Reads `spawners` and `room_type_encounters`. All ids are as written, and an encounter room's is its room's or
/// "spawner ID".
std::vector<EncounterRoom> read_encounter_rooms(Loading& loading, Fields& file, const SpawnerSetting& setting);

/// Where one copy of a file's encounter rooms goes.
struct EncounterRoomPlacement {
    ContentId space;
    std::string encounter_room_prefix; ///< For the ids of the encounter rooms.
    std::string prefix;                ///< For those of doors, rooms and spawners.
    AreaContext context;
    Rect cells;
};

void add_encounter_rooms(std::span<const EncounterRoom> encounter_rooms, const EncounterRoomPlacement& home,
                         DungeonDefinitions& dungeons, SpaceEncounters& in_space);

} // namespace wildkeep::content
