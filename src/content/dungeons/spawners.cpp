#include "content/dungeons/spawners.hpp"

#include "content/tag_queries.hpp"
#include "content/values.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

constexpr std::size_t most_spawn_points = 256;
constexpr std::size_t most_spawners_in_a_file = 2000;

/// 3, "1-3" or [1, 3].
Range read_spawn_count(const Value& value) {
    if (!value.is(Node::Kind::list)) {
        return read_range(value).value_or(Range{});
    }
    const std::vector<Value> ends = value.list();
    if (ends.size() != 2) {
        value.must_be(R"(a number, a range such as "1-3", or a list of the least and the most)");
        return {};
    }
    const std::optional<std::int32_t> least = ends[0].int32(0, max_quantity);
    const std::optional<std::int32_t> most = ends[1].int32(0, max_quantity);
    if (least && most && *least > *most) {
        value.error("{} runs backwards, from {} to {}", in_quotes(value.key()), *least, *most);
    }
    return {least.value_or(1), most.value_or(1)};
}

class EncounterRoomReader {
public:
    EncounterRoomReader(Loading& loading, const SpawnerSetting& setting) : loading_(&loading), setting_(&setting) {}

    std::vector<EncounterRoom> read(Fields& file) {
        for (const Value& member : file["room_type_encounters"].members()) {
            by_room_type_[lower_case(member.key())] = loading_->encounters.resolve(member);
        }
        for (const RoomFight& fight : setting_->fights) {
            room_types_[fight.room] = fight.room_type.id().value_or("combat");
        }
        const Value list = file["spawners"];
        const std::vector<Value> tables = list.list();
        if (tables.size() > most_spawners_in_a_file) {
            list.error("a file has at most {} spawners, not {}", most_spawners_in_a_file, tables.size());
            return {};
        }
        std::ranges::for_each(tables, [&](const Value& table) { read_spawner(table); });
        std::ranges::for_each(waits_, [&](const Wait& wait) { link_trigger(wait); });
        check_for_deadlock();
        std::ranges::for_each(setting_->fights, [&](const RoomFight& fight) { read_reward(fight); });
        return std::move(encounter_rooms_);
    }

private:
    /// A trigger that names a room to be cleared or a spawner to be defeated.
    struct Wait {
        std::size_t encounter_room = 0;
        std::size_t spawner = 0;
        Value subject;
    };

    [[nodiscard]] const Room* room_named(const Value& reference) const {
        const ContentId id = setting_->room_names->resolve(reference);
        const auto room = std::ranges::find(setting_->rooms, id, &Room::id);
        return id && room != setting_->rooms.end() ? &*room : nullptr;
    }

    EncounterRoom* encounter_room_of_room(ContentId room) {
        const auto found = std::ranges::find_if(encounter_rooms_, [&](const EncounterRoom& encounter_room) {
            return encounter_room.room && encounter_room.id == room;
        });
        return found != encounter_rooms_.end() ? &*found : nullptr;
    }

    void read_spawner(const Value& table) {
        constexpr std::int64_t longest_respawn = 1'000'000'000'000;
        Fields fields{table};
        const Value id = fields.require("id");
        Spawner spawner{.id = setting_->spawner_names->declare(table),
                        .encounter = loading_->encounters.resolve(fields["encounter"]),
                        .filter = read_tag_query(fields["spawn_filter"]),
                        .count = read_spawn_count(fields["spawn_count_range"]),
                        .points = read_points(fields),
                        .respawn = Ticks{fields["respawn_ticks"].integer(0, longest_respawn).value_or(0)}};
        if (spawner.id.text().contains("::")) {
            id.error("the id {} must not hold \"::\"", in_quotes(spawner.id.text()));
        }
        own_.declare_built_in(spawner.id);
        const Room* room = room_named(fields["room_id"]);
        rooms_in_doubt_ = rooms_in_doubt_ || (room == nullptr && fields["room_id"]);
        const std::string type =
            lower_case(fields["room_type"].id().value_or(room != nullptr ? room_types_[room->id] : "combat"));
        if (const auto typed = by_room_type_.find(type); !spawner.encounter && typed != by_room_type_.end()) {
            spawner.encounter = typed->second;
        }

        EncounterRoom* encounter_room = room != nullptr ? encounter_room_of_room(room->id) : nullptr;
        if (encounter_room == nullptr) {
            encounter_room = &encounter_rooms_.emplace_back(
                room != nullptr ? EncounterRoom{.id = room->id, .room = *room}
                                : EncounterRoom{.id = ContentId{fmt::format("spawner {}", spawner.id)}});
        }
        spawner.trigger = read_trigger(fields, static_cast<std::size_t>(encounter_room - encounter_rooms_.data()));
        encounter_room->spawners.push_back(std::move(spawner));
        rooms_in_doubt_ = !fields.finish() || rooms_in_doubt_;
    }

    /// Its own position serves when it has no spawn points.
    std::vector<Place> read_points(Fields& fields) const {
        const Value list = fields["spawn_points"];
        const std::vector<Value> tables = list.list();
        const std::optional<Point> own = read_point(fields, /*required=*/tables.empty());
        if (tables.empty()) {
            return {setting_->stand(own, fields.table(), "the spawner").value_or(Place{})};
        }
        if (tables.size() > most_spawn_points) {
            list.error("a spawner has at most {} spawn points, not {}", most_spawn_points, tables.size());
        }
        std::vector<Place> points;
        points.reserve(tables.size());
        for (const Value& table : tables) {
            Fields point_fields{table};
            std::optional<Point> point = read_point(point_fields);
            if (point && own && !point_fields["level"]) {
                point->level = own->level;
            }
            points.push_back(setting_->stand(point, table, "the spawn point").value_or(Place{}));
            point_fields.finish();
        }
        return points;
    }

    Trigger read_trigger(Fields& spawner, std::size_t encounter_room) {
        const Value table = spawner["trigger"];
        const Value at_once = spawner["spawn_on_begin_play"];
        const bool on_load = at_once.flag().value_or(!table);
        if (!table) {
            return {.kind = on_load ? Trigger::Kind::load : Trigger::Kind::call};
        }
        if (on_load) {
            at_once.error(R"(a spawner with a "trigger" waits for it, so "spawn_on_begin_play" cannot be true)");
        }
        Fields fields{table};
        const Value enter = fields["enter"];
        const Value cleared = fields["cleared"];
        const Value defeated = fields["defeated"];
        if (fields.finish() && (enter ? 1 : 0) + (cleared ? 1 : 0) + (defeated ? 1 : 0) != 1) {
            table.error(R"("trigger" must have exactly one of "enter", "cleared" and "defeated")");
        }
        if (const Room* room = room_named(enter)) {
            return {.kind = Trigger::Kind::enter, .subject = room->id, .area = room->area, .level = room->level};
        }
        if (!cleared && !defeated) {
            return {.kind = Trigger::Kind::call};
        }
        waits_.push_back(
            {encounter_room, encounter_rooms_[encounter_room].spawners.size(), cleared ? cleared : defeated});
        return {.kind = cleared ? Trigger::Kind::cleared : Trigger::Kind::defeated};
    }

    EncounterRoom* encounter_room_to_clear(const Room* room, const Value& where) {
        EncounterRoom* encounter_room = room != nullptr ? encounter_room_of_room(room->id) : nullptr;
        if (room != nullptr && encounter_room == nullptr && !rooms_in_doubt_) {
            where.error(R"(the room {} can never be cleared, since no spawner has it as its "room_id")",
                        in_quotes(room->id.text()));
        }
        return encounter_room;
    }

    void link_trigger(const Wait& wait) {
        Trigger& trigger = encounter_rooms_[wait.encounter_room].spawners[wait.spawner].trigger;
        EncounterRoom* source = nullptr;
        if (trigger.kind == Trigger::Kind::cleared) {
            source = encounter_room_to_clear(room_named(wait.subject), wait.subject);
            trigger.subject = source != nullptr ? source->id : ContentId{};
        } else {
            trigger.subject = own_.resolve(wait.subject);
            const auto found = std::ranges::find_if(encounter_rooms_, [&](const EncounterRoom& encounter_room) {
                return trigger.subject &&
                       std::ranges::count(encounter_room.spawners, trigger.subject, &Spawner::id) > 0;
            });
            source = found != encounter_rooms_.end() ? &*found : nullptr;
        }
        if (source != nullptr) {
            trigger.encounter_room = source->id;
            if (std::ranges::count(source->dependents, encounter_rooms_[wait.encounter_room].id) == 0) {
                source->dependents.push_back(encounter_rooms_[wait.encounter_room].id);
            }
        }
    }

    /// Strikes off each wait whose subject can come about. What is left waits for itself.
    void check_for_deadlock() const {
        std::map<ContentId, const Wait*> stuck;
        std::map<ContentId, std::int32_t> stuck_in_encounter_room;
        for (const Wait& wait : waits_) {
            if (stuck.emplace(encounter_rooms_[wait.encounter_room].spawners[wait.spawner].id, &wait).second) {
                ++stuck_in_encounter_room[encounter_rooms_[wait.encounter_room].id];
            }
        }
        const auto strike_off = [&](const auto& entry) {
            const EncounterRoom& encounter_room = encounter_rooms_[entry.second->encounter_room];
            const Trigger& trigger = encounter_room.spawners[entry.second->spawner].trigger;
            const bool waits = trigger.kind == Trigger::Kind::cleared
                                   ? stuck_in_encounter_room[trigger.encounter_room] > 0
                                   : stuck.contains(trigger.subject);
            const bool free = !waits || !trigger.encounter_room;
            stuck_in_encounter_room[encounter_room.id] -= free ? 1 : 0;
            return free;
        };
        while (std::erase_if(stuck, strike_off) > 0) {
        }
        for (const auto& [id, wait] : stuck) {
            wait->subject.error("the spawner {} would never spawn: what it waits for is in a loop of triggers",
                                in_quotes(id.text()));
        }
    }

    void read_reward(const RoomFight& fight) {
        if (!fight.on_cleared) {
            return;
        }
        Fields fields{fight.on_cleared};
        Reward reward{.relock = fields["relock"].flag().value_or(false),
                      .message = plain_text(trimmed(fields["message"].text().value_or("")))};
        const Value doors = fields["open_doors"];
        for (const Value& reference : doors.list()) {
            const ContentId door = setting_->door_names->resolve(reference);
            if (door && std::ranges::count(setting_->doors, door, &Door::id) == 0 &&
                !setting_->door_names->place_of(door).starts_with(reference.report().file())) {
                reference.error("the door {} is in another file, at {}", in_quotes(door.text()),
                                setting_->door_names->place_of(door));
            }
            reward.doors.push_back(door);
        }
        if (const Value chest = fields["chest"]) {
            Fields chest_fields{chest};
            reward.chest = loading_->items.resolve(chest_fields.require("item_template"));
            reward.chest_place = setting_->stand(read_point(chest_fields), chest, "the chest").value_or(Place{});
            chest_fields.finish();
        }
        fields.finish();
        const auto room = std::ranges::find(setting_->rooms, fight.room, &Room::id);
        if (EncounterRoom* encounter_room =
                encounter_room_to_clear(room != setting_->rooms.end() ? &*room : nullptr, fight.on_cleared)) {
            encounter_room->reward = std::move(reward);
        }
    }

    Loading* loading_;
    const SpawnerSetting* setting_;
    std::map<std::string, ContentId> by_room_type_;
    std::map<ContentId, std::string> room_types_;
    Names own_{"spawner", loading_->references}; ///< Of this file.
    std::vector<EncounterRoom> encounter_rooms_;
    std::vector<Wait> waits_;
    bool rooms_in_doubt_ = false; ///< A spawner's room has had an error, so any room may be the one meant.
};

} // namespace

AreaContext read_area_context(Loading& loading, Fields& fields) {
    return {.level = fields["area_level"].int32(1, max_experience_level).value_or(0),
            .encounter = loading.encounters.resolve(fields["encounter"])};
}

std::vector<EncounterRoom> read_encounter_rooms(Loading& loading, Fields& file, const SpawnerSetting& setting) {
    return EncounterRoomReader{loading, setting}.read(file);
}

void add_encounter_rooms(std::span<const EncounterRoom> encounter_rooms, const EncounterRoomPlacement& home,
                         DungeonDefinitions& dungeons, SpaceEncounters& in_space) {
    const auto prefixed = [](const std::string& prefix, ContentId id) {
        return id ? ContentId{fmt::format("{}{}", prefix, id)} : id;
    };
    if (home.context.level > 0) {
        in_space.areas.push_back({home.cells, home.context.level});
    }
    for (EncounterRoom room : encounter_rooms) {
        room.id = prefixed(home.encounter_room_prefix, room.id);
        room.space = home.space;
        room.context = home.context;
        if (room.room) {
            room.room->id = prefixed(home.prefix, room.room->id);
        }
        for (ContentId& door : room.reward.doors) {
            door = prefixed(home.prefix, door);
        }
        for (ContentId& dependent : room.dependents) {
            dependent = prefixed(home.encounter_room_prefix, dependent);
        }
        for (Spawner& spawner : room.spawners) {
            spawner.full_id = prefixed(home.prefix, spawner.id);
            spawner.trigger.encounter_room = prefixed(home.encounter_room_prefix, spawner.trigger.encounter_room);
            if (spawner.trigger.kind == Trigger::Kind::enter) {
                in_space.tripwires.emplace_back(spawner.trigger).encounter_room = room.id;
            }
        }
        in_space.encounter_rooms.push_back(room.id);
        dungeons.encounter_rooms.add(std::move(room));
    }
}

} // namespace wildkeep::content
