#include "storage/records.hpp"

#include "wildkeep/world/record_json.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::storage {

namespace {

using Json = nlohmann::json;

PropValue read_prop(const Json& json) {
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.is_number_float() ? PropValue{json.get<double>()} : PropValue{json.get<std::int64_t>()};
    }
    return json.get<std::string>();
}

/// The inverse of write_json.
template <typename T>
void read_json(const Json& json, T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        value = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(json.get<std::underlying_type_t<T>>());
    } else if constexpr (std::same_as<T, ContentId>) {
        value = ContentId{json.get_ref<const std::string&>()};
    } else if constexpr (std::same_as<T, Tick>) {
        value = tick_at(json.get<std::int64_t>());
    } else if constexpr (std::same_as<T, std::optional<Tick>>) {
        value = json.is_null() ? T{} : tick_at(json.get<std::int64_t>());
    } else if constexpr (std::same_as<T, Props>) {
        for (const auto& [name, prop] : json.get_ref<const Json::object_t&>()) {
            value.emplace(name, read_prop(prop));
        }
    } else if constexpr (std::ranges::range<T>) {
        for (const Json& element : json.get_ref<const Json::array_t&>()) {
            read_json(element, value.emplace_back());
        }
    } else {
        const auto& object = json.get_ref<const Json::object_t&>();
        fields(value, [&](const char* name, auto& field) {
            if (const auto found = object.find(name); found != object.end()) {
                read_json(found->second, field);
            }
        });
    }
}

/// From a row of id and record. A damaged one stops the load, since passing over it would lose it.
template <typename Record>
Record read_row(const Rows& row, std::string_view table) {
    Record record;
    try {
        read_json(Json::parse(row.text(1)), record);
    } catch (const Json::exception& error) {
        throw StorageError{fmt::format("row {} of {} is damaged: {}", row.text(0), table, error.what())};
    }
    return record;
}

template <typename Record>
std::vector<Record> read_table(Database& database, std::string_view table) {
    std::vector<Record> records;
    for (Rows rows = database.query(fmt::format("SELECT id, record FROM {}", table)); rows.next();) {
        records.push_back(read_row<Record>(rows, table));
    }
    return records;
}

template <typename Id>
std::int64_t key_of(Id id) {
    return static_cast<std::int64_t>(id);
}

std::string_view key_of(ContentId id) {
    return id.text();
}

template <typename Record>
void write_table(Database& database, std::string_view table, const std::vector<Record>& records) {
    const std::string sql = fmt::format("REPLACE INTO {} (id, record) VALUES (?, ?)", table);
    for (const Record& record : records) {
        database.run(sql, key_of(record.id), to_json(record));
    }
}

} // namespace

std::optional<Snapshot> read_world(Database& database) {
    const std::vector<Clockwork> clockwork = read_table<Clockwork>(database, "clockwork");
    if (clockwork.empty()) {
        return std::nullopt;
    }
    return Snapshot{.clockwork = clockwork.front(),
                    .npcs = read_table<Npc>(database, "npcs"),
                    .drops = read_table<GroundDrop>(database, "drops"),
                    .spawns = read_table<SpawnState>(database, "item_spawns"),
                    .regions = read_table<RegionState>(database, "regions"),
                    .doors = read_table<DoorRecord>(database, "doors"),
                    .nodes = read_table<NodeState>(database, "resource_nodes")};
}

std::shared_ptr<const Character> read_character(Database& database, AccountId account) {
    Rows row = database.query("SELECT id, record FROM characters WHERE account = ?", key_of(account));
    return row.next() ? std::make_shared<Character>(read_row<Character>(row, "characters")) : nullptr;
}

void write_snapshot(Database& database, const Snapshot& snapshot) {
    database.run("REPLACE INTO clockwork (id, record) VALUES (1, ?)", to_json(snapshot.clockwork));
    for (const Character& character : snapshot.characters) {
        // Not REPLACE, which would silently take the place of another character of the same account.
        database.run("INSERT INTO characters (id, account, record) VALUES (?, ?, ?) "
                     "ON CONFLICT (id) DO UPDATE SET record = excluded.record",
                     key_of(character.id), key_of(character.account), to_json(character));
    }
    write_table(database, "npcs", snapshot.npcs);
    write_table(database, "drops", snapshot.drops);
    write_table(database, "item_spawns", snapshot.spawns);
    write_table(database, "regions", snapshot.regions);
    write_table(database, "doors", snapshot.doors);
    write_table(database, "resource_nodes", snapshot.nodes);
    for (const EntityId id : snapshot.ended) {
        database.run("DELETE FROM npcs WHERE id = ?", key_of(id));
        database.run("DELETE FROM drops WHERE id = ?", key_of(id));
    }
}

} // namespace wildkeep::storage
